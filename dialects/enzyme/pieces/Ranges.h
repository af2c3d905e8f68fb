// Draws the ranges of the loops that a forward and a reverse pass share.

#ifndef ASSAY_DIALECTS_ENZYME_PIECES_RANGES_H
#define ASSAY_DIALECTS_ENZYME_PIECES_RANGES_H

#include "dialects/enzyme/pieces/Sweeps.h"

namespace assay {

/// It is short. The maps of an `affine.for` share their operands.
struct SweepRange : LoopRange {
  bool isConstant = false;
  /// The forward body may compute with the induction variable.
  bool exposesCounter = false;
};

class RangeDrawer {
public:
  /// `b` must stand in the entry block of a function.
  RangeDrawer(ProgramBuilder &b, const CacheShapes &shapes)
      : b(b), shapes(shapes), entry(b.ops.getInsertionBlock()) {}

  SweepRange draw(bool mustBeConstant);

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
