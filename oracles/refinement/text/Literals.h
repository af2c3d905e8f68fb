// Numbers as people type them, respelled so that MLIR's parser keeps their
// value.

#ifndef ASSAY_ORACLES_REFINEMENT_TEXT_LITERALS_H
#define ASSAY_ORACLES_REFINEMENT_TEXT_LITERALS_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/Error.h"

#include <string>

namespace assay {

/// `text`, in which "1e-3", ".5", "inf" and "nan" have become floats of MLIR's,
/// and no integer is left to change its sign in a signless type. A float
/// without a type is an f128 if `isWide`, or else an f64.
llvm::Expected<std::string> respellLiterals(llvm::StringRef text, bool isWide,
                                            mlir::MLIRContext &context);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_TEXT_LITERALS_H
