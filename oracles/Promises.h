// States in a source program what its passes take for granted, so that an input
// which breaks the promise is undefined and says nothing.

#ifndef ASSAY_ORACLES_PROMISES_H
#define ASSAY_ORACLES_PROMISES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace assay {

/// A copy of `source` which asserts that the bounds of its vector masks and the
/// indices of its transfers fit in 32 bits.
mlir::OwningOpRef<mlir::ModuleOp>
withNarrowVectorIndices(mlir::ModuleOp source);

} // namespace assay

#endif // ASSAY_ORACLES_PROMISES_H
