// The kinds of program that the recipes feed to their passes. Each builds the
// function `@f`, and returns the op that a schedule would start from, if any.

#ifndef ASSAY_GENERATORS_TRANSFORMS_PROGRAMS_H
#define ASSAY_GENERATORS_TRANSFORMS_PROGRAMS_H

#include "generators/ProgramBuilder.h"

namespace assay::programs {

using Kind = mlir::Operation *(*)(ProgramBuilder &);

// Chains of tilable ops.
mlir::Operation *tensorChain(ProgramBuilder &b);
mlir::Operation *bufferChain(ProgramBuilder &b);
/// With slices and reshapes between the ops.
mlir::Operation *viewChain(ProgramBuilder &b);
/// Most extents are one.
mlir::Operation *unitChain(ProgramBuilder &b);
/// A chain of tensors that ends in an op of the named producer.
mlir::Operation *chainEndingIn(ProgramBuilder &b, llvm::StringRef producer);

/// Reads and updates of a few tensors, in `scf` control flow and calls.
mlir::Operation *tensorUpdates(ProgramBuilder &b);

// Loop nests over buffers.
mlir::Operation *affineNest(ProgramBuilder &b);
mlir::Operation *affineNests(ProgramBuilder &b);
mlir::Operation *affineParallelNests(ProgramBuilder &b);
mlir::Operation *forNests(ProgramBuilder &b);
mlir::Operation *parallelNests(ProgramBuilder &b);
mlir::Operation *forallNests(ProgramBuilder &b);

/// Scalar arithmetic in `scf` control flow.
mlir::Operation *scalarLoops(ProgramBuilder &b);

/// `affine.apply`, `min`, `max` and the index ops, on deep expressions.
mlir::Operation *affineArithmetic(ProgramBuilder &b);

} // namespace assay::programs

#endif // ASSAY_GENERATORS_TRANSFORMS_PROGRAMS_H
