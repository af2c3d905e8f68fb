#include "dialects/enzyme/pieces/Ranges.h"

using namespace assay;
using namespace mlir;

Value RangeDrawer::invariantSize() {
  if (sizes.empty() || (sizes.size() < 3 && b.choices.chance(40))) {
    OpBuilder::InsertionGuard guard(b.ops);
    b.ops.setInsertionPointToStart(entry);
    sizes.push_back(
        b.binary(IntegerOp::And, b.argument(b.ops.getIndexType()), 3));
  }
  return b.choices.pick(sizes);
}

RangeDrawer::Extent RangeDrawer::drawExtent() {
  bool wantsStep = shapes.unevenStep || shapes.steppedCounter;
  Extent extent{0, 1, b.choices.pick({2, 3, 2, 3, 4, 1, 5}), 0};
  if (b.choices.chance(shapes.affineCounter ? 70 : 35))
    extent.lower = b.choices.pick({1, 2, 3, -1, -4, 7, 1000});
  if (b.choices.chance(wantsStep ? 70 : 25))
    extent.step = b.choices.pick({2, 3, 4, 7});
  if (shapes.unevenStep && extent.step > 1 && b.choices.chance(75))
    extent.excess = b.choices.between(1, extent.step - 1);
  if (shapes.reversedRange && b.choices.chance(35))
    extent.count = -b.choices.between(0, 2);
  return extent;
}

SweepRange RangeDrawer::drawScf(Extent extent, bool isConstant) {
  SweepRange range;
  range.exposesCounter = extent.step == 1 || shapes.steppedCounter;
  if (isConstant) {
    range.operands = {
        b.index(extent.lower),
        b.index(extent.lower + extent.count * extent.step + extent.excess),
        b.index(extent.step)};
    return range;
  }

  // A count that is computed here may differ from one outer iteration to the
  // next.
  Value count = b.choices.chance(25) ? b.bounded(b.ops.getIndexType(), 4)
                                     : invariantSize();
  if (extent.count < 0)
    count = b.binary(IntegerOp::Add, count, extent.count);
  Value lower = b.choices.chance(20) ? invariantSize() : b.index(extent.lower);
  Value step = b.index(extent.step), upper = count;
  if (extent.step > 1) {
    if (b.choices.chance(25))
      step = b.binary(IntegerOp::Add, invariantSize(), step);
    upper = b.binary(IntegerOp::Mul, upper, step);
  }
  if (extent.excess != 0)
    upper = b.binary(IntegerOp::Add, upper, extent.excess);
  if (!isZeroInteger(lower))
    upper = b.binary(IntegerOp::Add, upper, lower);
  range.operands = {lower, upper, step};
  return range;
}

SweepRange RangeDrawer::drawAffine(Extent extent, bool isConstant) {
  if (!shapes.affineCounter || !b.choices.chance(35)) {
    extent.step = 1;
    extent.excess = 0;
  }
  SweepRange range;
  auto symbol = [&] {
    range.operands.push_back(invariantSize());
    return b.ops.getAffineSymbolExpr(range.operands.size() - 1);
  };
  AffineExpr lower = b.ops.getAffineConstantExpr(extent.lower);
  AffineExpr count = b.ops.getAffineConstantExpr(extent.count);
  if (!isConstant) {
    count = symbol() + std::min<int64_t>(extent.count, 0);
    if (b.choices.chance(20))
      lower = symbol();
  }
  SmallVector<AffineExpr> upper{lower + count * extent.step + extent.excess};
  if (!isConstant && shapes.affineCounter && b.choices.chance(15))
    upper.push_back(lower + b.choices.between(1, 5));

  unsigned numSymbols = range.operands.size();
  range.lower = AffineMap::get(0, numSymbols, lower);
  range.upper = AffineMap::get(0, numSymbols, upper, b.context());
  range.affineStep = extent.step;
  range.exposesCounter =
      shapes.affineCounter || (lower == 0 && extent.step == 1);
  return range;
}

SweepRange RangeDrawer::draw(bool mustBeConstant) {
  Extent extent = drawExtent();
  bool isConstant =
      mustBeConstant || !b.choices.chance(shapes.dynamicInner ? 50 : 35);
  SweepRange range = b.choices.chance(shapes.affineCounter ? 65 : 20)
                         ? drawAffine(extent, isConstant)
                         : drawScf(extent, isConstant);
  range.isConstant = isConstant;
  return range;
}
