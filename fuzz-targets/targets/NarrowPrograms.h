// Kinds of program made of ops that only a few passes read. Each builds the
// function `@f`.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_NARROWPROGRAMS_H
#define ASSAY_FUZZ_TARGETS_TARGETS_NARROWPROGRAMS_H

#include "generators/builder/ProgramBuilder.h"

namespace assay::programs {

/// Arithmetic on `i64`, behind a signature of narrower types.
void wideIntegers(ProgramBuilder &b);
/// The same, through memory.
void wideBuffers(ProgramBuilder &b);
/// Every `math` op, products that are added, and poison that is not selected.
void mathFunctions(ProgramBuilder &b);
/// Conversions to and from floats of 16 bits and fewer.
void floatCasts(ProgramBuilder &b);
/// Functions that are equal or nearly so, some of them unused.
void twinFunctions(ProgramBuilder &b);
/// Vectors made of the elements of others.
void shuffledElements(ProgramBuilder &b);

/// `arith` ops on tensors.
void tensorArithmetic(ProgramBuilder &b);
/// A chain of tensor ops, which also returns sizes of their results.
void tensorDims(ProgramBuilder &b);
/// Loads and stores of `ml_program` globals, in regions and calls.
void tensorGlobals(ProgramBuilder &b);
/// `linalg.elementwise` on transposed operands.
void permutedElementwise(ProgramBuilder &b);
void depthwiseConvolution(ProgramBuilder &b);

/// Accesses through views of views of a few buffers.
void bufferViews(ProgramBuilder &b);
/// Accesses to local buffers whose layouts are affine maps.
void bufferLayouts(ProgramBuilder &b);

/// Gives the `llvm` functions of `program` a linkage that the linker merges.
mlir::OwningOpRef<mlir::ModuleOp>
withLinkOnceFunctions(mlir::OwningOpRef<mlir::ModuleOp> program);

} // namespace assay::programs

#endif // ASSAY_FUZZ_TARGETS_TARGETS_NARROWPROGRAMS_H
