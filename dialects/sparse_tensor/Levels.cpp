#include "dialects/sparse_tensor/Levels.h"

#include "oracles/translate/AffineEvaluator.h"
#include "oracles/translate/Shaped.h"

using namespace assay;
using namespace mlir;

Scalars assay::applySparseMap(Translator &t, AffineMap map,
                              View::Indices point) {
  return map ? AffineEvaluator(t, point, point.size())
                   .evaluate(map.getResults())
             : Scalars(point);
}

AffineMap assay::levelsToDimensions(AffineMap toLevels) {
  if (!toLevels)
    return {};
  MLIRContext *context = toLevels.getContext();
  SmallVector<AffineExpr> dimensions(toLevels.getNumDims(),
                                     getAffineConstantExpr(0, context));
  for (auto [number, level] : llvm::enumerate(toLevels.getResults())) {
    auto block = dyn_cast<AffineBinaryOpExpr>(level);
    AffineExpr part = getAffineDimExpr(number, context);
    if (level.getKind() == AffineExprKind::FloorDiv)
      part = part * block.getRHS();
    if (auto dim = dyn_cast<AffineDimExpr>(block ? block.getLHS() : level))
      dimensions[dim.getPosition()] = dimensions[dim.getPosition()] + part;
  }
  return AffineMap::get(toLevels.getNumResults(), 0, dimensions, context);
}

SparseLevels::SparseLevels(Translator &t, Type tensor, const View &dense)
    : t(t), type(cast<RankedTensorType>(tensor)), dense(dense) {
  AffineMap map = type.getDimToLvl();
  if (map && (map.getNumSymbols() || !type.getLvlToDim()))
    t.unsupported("a sparse tensor with this map");
  for (AffineExpr level : type.getExpandedDimToLvl().getResults()) {
    auto block = dyn_cast<AffineBinaryOpExpr>(level);
    auto dim = dyn_cast<AffineDimExpr>(block ? block.getLHS() : level);
    auto extent =
        block ? dyn_cast<AffineConstantExpr>(block.getRHS()) : nullptr;
    if (!dim || (block && !extent)) {
      t.unsupported("a sparse tensor with this map");
      sizes.push_back(t.i64(1));
      continue;
    }
    Scalar size = dense.sizes[dim.getPosition()];
    if (block) {
      Scalar width = t.i64(extent.getValue());
      t.require(core::Op::Eq, t.apply(core::Op::SRem, size, width), t.i64(0),
                "a block does not divide its dimension");
      size = level.getKind() == AffineExprKind::Mod
                 ? width
                 : t.apply(core::Op::SDiv, size, width);
    }
    sizes.push_back(size);
  }
}

Scalars SparseLevels::dimensionsOf(View::Indices levels) const {
  return t.module.failure
             ? Scalars(dense.rank(), t.i64(0))
             : applySparseMap(t, levelsToDimensions(type.getDimToLvl()),
                              levels);
}

Scalar SparseLevels::holdsAnything(View::Indices levels) const {
  Scalar found = t.copy(t.boolean(false));
  t.loopNest(
      ArrayRef(sizes).drop_front(levels.size()), [&](View::Indices rest) {
        Scalars all(levels);
        llvm::append_range(all, rest);
        t.assign(found,
                 found | ~isZeroElement(t, *dense.element,
                                        loadParts(at(all), *dense.element)));
      });
  return found;
}

void SparseLevels::walkBelow(const Visitor &visitor,
                             View::Indices above) const {
  using namespace sparse_tensor;
  unsigned level = above.size(), end = level + 1;
  if (level == sizes.size()) {
    if (visitor.onValue)
      visitor.onValue(above);
    return;
  }
  // Singleton levels have one coordinate for each of the level above.
  while (end < sizes.size() && isSingletonLT(type.getLvlType(end)))
    ++end;
  bool isDense = isDenseLT(type.getLvlType(level));
  t.loopNest(ArrayRef(sizes).slice(level, end - level), [&](View::Indices own) {
    Scalars levels(above);
    llvm::append_range(levels, own);
    t.ifThen(isDense ? t.boolean(true) : holdsAnything(levels), [&] {
      for (unsigned stored = level; visitor.onCoordinate && stored < end;
           ++stored)
        visitor.onCoordinate(ArrayRef(levels).take_front(stored + 1));
      walkBelow(visitor, levels);
    });
  });
  if (visitor.onSegmentEnd)
    visitor.onSegmentEnd(level);
}

void SparseLevels::walk(const Visitor &visitor) const {
  using namespace sparse_tensor;
  if (type.hasEncoding() &&
      (type.getEncoding().isSlice() || type.getImplicitVal() ||
       type.getExplicitVal() || isSingletonLT(type.getLvlType(0)) ||
       llvm::any_of(type.getLvlTypes(), [](LevelType level) {
         return isNOutOfMLT(level) || isBatchLT(level);
       })))
    return t.unsupported("the entries of a tensor with this encoding");
  walkBelow(visitor, {});
}
