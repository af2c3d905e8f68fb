// Draws the ranges of the loops that a forward and a reverse pass share.

#ifndef ASSAY_DIALECTS_ENZYME_PIECES_RANGES_H
#define ASSAY_DIALECTS_ENZYME_PIECES_RANGES_H

#include "dialects/enzyme/pieces/Shapes.h"
#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// The range of an `scf.for` or of an `affine.for`. It is short.
struct SweepRange {
  /// The lower bound, the upper bound and the step of an `scf.for`, or the
  /// symbols of both maps of an `affine.for`.
  llvm::SmallVector<mlir::Value, 3> operands;
  /// Null for an `scf.for`.
  mlir::AffineMap lower, upper;
  int64_t affineStep = 1;
  bool isConstant = false;
  /// The forward body may compute with the induction variable.
  bool exposesCounter = false;

  bool isAffine() const { return static_cast<bool>(lower); }
};

class RangeDrawer {
public:
  /// `b` must stand in the entry block of a function.
  RangeDrawer(ProgramBuilder &b, const CacheShapes &shapes)
      : b(b), shapes(shapes), entry(b.ops.getInsertionBlock()) {}

  SweepRange draw(bool mustBeConstant);

  /// A loop over `range`, with `operands` in place of the range's own. Its body
  /// is empty, without a terminator.
  mlir::Operation *createLoop(const SweepRange &range,
                              mlir::ValueRange operands,
                              mlir::ValueRange initial);

private:
  /// From `lower`, `count` steps and then `excess` more.
  struct Extent {
    int64_t lower, step, count, excess;
  };

  Extent drawExtent();
  SweepRange drawScf(Extent extent, bool isConstant);
  SweepRange drawAffine(Extent extent, bool isConstant);
  /// An index in [0, 4) that comes from an argument, at the function's start.
  mlir::Value invariantSize();

  ProgramBuilder &b;
  const CacheShapes &shapes;
  mlir::Block *entry;
  llvm::SmallVector<mlir::Value, 2> sizes;
};

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_PIECES_RANGES_H
