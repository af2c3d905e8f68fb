// Promises that no run can check, and that a target therefore may not add.

#ifndef ASSAY_DIALECTS_LLVM_PROMISES_CLAIMS_H
#define ASSAY_DIALECTS_LLVM_PROMISES_CLAIMS_H

#include "oracles/translate/Translator.h"

namespace assay::promises {

/// A target's `call` is undefined if it, or the declaration of the external
/// `function`, claims more of that function than the source does.
void checkExternalClaims(Translator &t, mlir::Operation *call,
                         mlir::Operation *function);

/// Fails the translation as inconclusive if the target's `function` has more
/// promises without a meaning here than the source's.
void refuseUncheckedPromises(ModuleTranslator &module,
                             mlir::Operation *function);

/// Whether `function` has no loop and no recursion, nor has what it calls.
bool plainlyEnds(ModuleTranslator &module, mlir::Operation *function);

} // namespace assay::promises

#endif // ASSAY_DIALECTS_LLVM_PROMISES_CLAIMS_H
