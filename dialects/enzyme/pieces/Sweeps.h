// Builds a function as reverse-mode differentiation leaves it: a forward sweep
// that pushes values, then a reverse sweep of the same structure that pops them
// and updates gradients. It keeps the preconditions of Enzyme's cache removal.

#ifndef ASSAY_DIALECTS_ENZYME_PIECES_SWEEPS_H
#define ASSAY_DIALECTS_ENZYME_PIECES_SWEEPS_H

#include "generators/builder/Regions.h"

namespace assay {

/// Switches for the shapes of program that are hard on that pass. With a switch
/// off its shape is avoided, so that one fault does not hide the others.
struct CacheShapes {
  /// A step that does not divide the range of its loop.
  bool unevenStep = false;
  /// Values that depend on the counter of an `scf.for` whose step is not one.
  bool steppedCounter = false;
  /// An `affine.for` with a step or several bounds, or with values that depend
  /// on a counter that does not start at zero.
  bool affineCounter = false;
  /// An upper bound below the lower one, or a constant range that is empty.
  bool reversedRange = false;
  /// A trip count known only at run time, inside a loop with a constant one.
  bool dynamicInner = false;
  /// A gradient of a loop's body that nested loops and ifs touch.
  bool localGradient = false;
  /// A cached memref whose type hides a size.
  bool dynamicBuffer = false;
  /// Vectors among the values that are computed, cached and summed.
  bool vectors = false;
  /// A gradient that holds a tensor.
  bool tensorGradient = false;
  /// A value that an op without effects computes in its regions.
  bool pureRegions = false;
};

/// Builds a whole program.
void buildSweeps(ProgramBuilder &b, const CacheShapes &shapes);

/// A whole program whose sweeps are `scf.parallel` or `affine.parallel`.
void buildParallelSweeps(ProgramBuilder &b);

// The computations between the pushes and pops.

/// Draws the types, mostly floats, and enables pieces without handles: pure
/// ones, which a pass may recompute, and memory accesses, which it may not.
void enableSweepComputations(ProgramBuilder &b, const CacheShapes &shapes);

/// A new one- or two-dimensional tensor or memref, full of values in scope.
/// Only the type of a memref can hide its first size.
mlir::Value packValues(ProgramBuilder &b, bool asTensor, bool mayHideSize);

/// Puts the elements of what `packValues` made in scope, and frees a memref. Of
/// a hidden size, only the last row is read.
void unpackValues(ProgramBuilder &b, mlir::Value packed);

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_PIECES_SWEEPS_H
