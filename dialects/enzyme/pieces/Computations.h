// The computations between the pushes and pops of a differentiated program.

#ifndef ASSAY_DIALECTS_ENZYME_PIECES_COMPUTATIONS_H
#define ASSAY_DIALECTS_ENZYME_PIECES_COMPUTATIONS_H

#include "dialects/enzyme/pieces/Shapes.h"
#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// Draws the types, mostly floats, and enables pieces without handles: pure
/// ones, which a pass may recompute, and memory accesses, which it may not.
void enableSweepComputations(ProgramBuilder &b, const CacheShapes &shapes);

/// A value of one of the builder's types that depends on the index `counter`.
mlir::Value convertCounter(ProgramBuilder &b, mlir::Value counter);

/// Adds `contribution` to `sum`, or combines them in some other way.
mlir::Value accumulate(ProgramBuilder &b, mlir::Value sum,
                       mlir::Value contribution);

/// A new one- or two-dimensional tensor or memref, full of values in scope.
/// Only the type of a memref can hide its first size.
mlir::Value packValues(ProgramBuilder &b, bool asTensor, bool mayHideSize);

/// Puts the elements of what `packValues` made in scope, and frees a memref. Of
/// a hidden size, only the last row is read.
void unpackValues(ProgramBuilder &b, mlir::Value packed);

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_PIECES_COMPUTATIONS_H
