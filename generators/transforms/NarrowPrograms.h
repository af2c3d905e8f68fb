// Kinds of program made of ops that only a few passes read. Each builds the
// function `@f`, and returns null.

#ifndef ASSAY_GENERATORS_TRANSFORMS_NARROWPROGRAMS_H
#define ASSAY_GENERATORS_TRANSFORMS_NARROWPROGRAMS_H

#include "generators/ProgramBuilder.h"

namespace assay::programs {

/// Arithmetic on `i64`, behind a signature of narrower types.
mlir::Operation *wideIntegers(ProgramBuilder &b);
/// The same, through memory.
mlir::Operation *wideBuffers(ProgramBuilder &b);
/// Every `math` op, products that are added, and poison that is not selected.
mlir::Operation *mathFunctions(ProgramBuilder &b);
/// Conversions to and from floats of 16 bits and fewer.
mlir::Operation *floatCasts(ProgramBuilder &b);
/// Functions that are equal or nearly so, some of them unused.
mlir::Operation *twinFunctions(ProgramBuilder &b);
/// Vectors made of the elements of others.
mlir::Operation *shuffledElements(ProgramBuilder &b);

/// `arith` ops on tensors.
mlir::Operation *tensorArithmetic(ProgramBuilder &b);
/// A chain of tensor ops, which also returns sizes of their results.
mlir::Operation *tensorDims(ProgramBuilder &b);
/// Loads and stores of `ml_program` globals, in regions and calls.
mlir::Operation *tensorGlobals(ProgramBuilder &b);
/// `linalg.elementwise` on transposed operands.
mlir::Operation *permutedElementwise(ProgramBuilder &b);
mlir::Operation *depthwiseConvolution(ProgramBuilder &b);

/// Accesses through views of views of a few buffers.
mlir::Operation *bufferViews(ProgramBuilder &b);
/// Accesses to local buffers whose layouts are affine maps.
mlir::Operation *bufferLayouts(ProgramBuilder &b);

/// Gives the `llvm` functions of `program` a linkage that the linker merges.
mlir::OwningOpRef<mlir::ModuleOp>
withLinkOnceFunctions(mlir::OwningOpRef<mlir::ModuleOp> program);

} // namespace assay::programs

#endif // ASSAY_GENERATORS_TRANSFORMS_NARROWPROGRAMS_H
