// The kinds of program that the recipes feed to their passes. Each builds the
// function `@f`.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_PROGRAMS_H
#define ASSAY_FUZZ_TARGETS_TARGETS_PROGRAMS_H

#include "generators/builder/ProgramBuilder.h"

namespace assay::programs {

using Kind = void (*)(ProgramBuilder &);

// Chains of tilable ops.
void tensorChain(ProgramBuilder &b);
void bufferChain(ProgramBuilder &b);
/// With slices and reshapes between the ops.
void viewChain(ProgramBuilder &b);
/// Most extents are one.
void unitChain(ProgramBuilder &b);
/// Packs and unpacks, with the ops that fold into them.
void relayoutChain(ProgramBuilder &b);
/// Matrix products, and the sums that they feed.
void contractionSums(ProgramBuilder &b);
/// A chain of tensors that ends in an op of the named producer.
void chainEndingIn(ProgramBuilder &b, llvm::StringRef producer);

/// Reads and updates of a few tensors, in `scf` control flow and calls.
void tensorUpdates(ProgramBuilder &b);

// Loop nests over buffers.
void affineNest(ProgramBuilder &b);
void affineNests(ProgramBuilder &b);
void affineParallelNests(ProgramBuilder &b);
void forNests(ProgramBuilder &b);
void parallelNests(ProgramBuilder &b);
void forallNests(ProgramBuilder &b);

/// Scalar arithmetic in `scf` control flow.
void scalarLoops(ProgramBuilder &b);

/// `affine.apply`, `min`, `max` and the index ops, on deep expressions.
void affineArithmetic(ProgramBuilder &b);

/// Arithmetic on vectors, and every way to move their lanes.
void vectors(ProgramBuilder &b);
/// The results come from the named VectorProducer.
void vectorsEndingIn(ProgramBuilder &b, llvm::StringRef producer);

// Vectors that are read from and written to tensors, memrefs, or either.
void tensorTransfers(ProgramBuilder &b);
void bufferTransfers(ProgramBuilder &b);
void vectorTransfers(ProgramBuilder &b);
/// Mostly the scalar and vector accesses of the `affine` dialect.
void affineAccesses(ProgramBuilder &b);

/// Accesses and copies through chains of memref views.
void memrefViews(ProgramBuilder &b);
/// The same, with elements of less than a byte.
void narrowBuffers(ProgramBuilder &b);
/// Slices, reshapes, pads and updates of tensors of any rank, in control flow.
void tensorViews(ProgramBuilder &b);
/// The same, with the `bufferization` ops that make and store tensors.
void explicitBuffers(ProgramBuilder &b);
/// Heap buffers that pass through control flow, and that nothing frees yet.
void ownedBuffers(ProgramBuilder &b);
/// `bufferization.dealloc`, on buffers that may alias.
void deallocations(ProgramBuilder &b);

void complexArithmetic(ProgramBuilder &b);

/// Scalars, vectors, tensors and memrefs together, in loops, graphs and calls.
void mixed(ProgramBuilder &b);

} // namespace assay::programs

#endif // ASSAY_FUZZ_TARGETS_TARGETS_PROGRAMS_H
