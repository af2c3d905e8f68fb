// Switches for the shapes of program that differentiation emits, and that are
// hard on a cache removal pass. With a switch off its shape is avoided, so that
// one fault does not hide the others.

#ifndef ASSAY_DIALECTS_ENZYME_PIECES_SHAPES_H
#define ASSAY_DIALECTS_ENZYME_PIECES_SHAPES_H

namespace assay {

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

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_PIECES_SHAPES_H
