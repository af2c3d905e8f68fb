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
/// Packs and unpacks, with the ops that fold into them.
mlir::Operation *relayoutChain(ProgramBuilder &b);
/// Matrix products, and the sums that they feed.
mlir::Operation *contractionSums(ProgramBuilder &b);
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

/// Arithmetic on vectors, and every way to move their lanes.
mlir::Operation *vectors(ProgramBuilder &b);
/// The results come from the named VectorProducer.
mlir::Operation *vectorsEndingIn(ProgramBuilder &b, llvm::StringRef producer);

// Vectors that are read from and written to tensors, memrefs, or either.
mlir::Operation *tensorTransfers(ProgramBuilder &b);
mlir::Operation *bufferTransfers(ProgramBuilder &b);
mlir::Operation *vectorTransfers(ProgramBuilder &b);
/// Mostly the scalar and vector accesses of the `affine` dialect.
mlir::Operation *affineAccesses(ProgramBuilder &b);

/// Accesses and copies through chains of memref views.
mlir::Operation *memrefViews(ProgramBuilder &b);
/// The same, with elements of less than a byte.
mlir::Operation *narrowBuffers(ProgramBuilder &b);
/// Slices, reshapes, pads and updates of tensors of any rank, in control flow.
mlir::Operation *tensorViews(ProgramBuilder &b);
/// The same, with the `bufferization` ops that make and store tensors.
mlir::Operation *explicitBuffers(ProgramBuilder &b);
/// Heap buffers that pass through control flow, and that nothing frees yet.
mlir::Operation *ownedBuffers(ProgramBuilder &b);
/// `bufferization.dealloc`, on buffers that may alias.
mlir::Operation *deallocations(ProgramBuilder &b);

mlir::Operation *complexArithmetic(ProgramBuilder &b);

/// Scalars, vectors, tensors and memrefs together, in loops, graphs and calls.
mlir::Operation *mixed(ProgramBuilder &b);

} // namespace assay::programs

#endif // ASSAY_GENERATORS_TRANSFORMS_PROGRAMS_H
