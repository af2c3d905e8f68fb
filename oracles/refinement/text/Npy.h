// Reads NumPy's .npy files.

#ifndef ASSAY_ORACLES_REFINEMENT_TEXT_NPY_H
#define ASSAY_ORACLES_REFINEMENT_TEXT_NPY_H

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Error.h"

namespace assay {

/// An array of booleans, integers, floats or complex numbers, in either byte
/// order, and in C's or Fortran's order of elements.
llvm::Expected<mlir::DenseElementsAttr> parseNpy(llvm::StringRef bytes,
                                                 mlir::MLIRContext &context);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_TEXT_NPY_H
