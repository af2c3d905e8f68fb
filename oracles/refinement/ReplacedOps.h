// Finds the ops that a pass has replaced, among those that it may approximate.

#ifndef ASSAY_ORACLES_REFINEMENT_REPLACEDOPS_H
#define ASSAY_ORACLES_REFINEMENT_REPLACEDOPS_H

#include "oracles/translate/Interface.h"

namespace assay {

/// The kinds of op that match one of the `patterns`, which spaces separate, and
/// of which `target` has fewer than `source`.
llvm::DenseSet<OpKind> findReplacedOps(mlir::ModuleOp source,
                                       mlir::ModuleOp target,
                                       llvm::StringRef patterns);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_REPLACEDOPS_H
