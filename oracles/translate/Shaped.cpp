#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace assay {

View newTensor(Translator &t, Type type, View::Indices sizes) {
  return View::allocate(t, core::BlockKind::Value, *t.info(type).element,
                        sizes);
}

View withSizes(const View &view, View::Indices sizes) {
  return View::dense(view.first(), *view.element, sizes);
}

View withRankOf(Translator &t, const View &view, Type type) {
  const TypeInfo &info = t.info(type);
  unsigned rank =
      info.isUnranked ? TypeInfo::maxUnrankedRank : info.shape.size();
  Scalar actualRank = view.actualRank();
  if (info.isUnranked)
    t.giveUpIf(t.slt(t.i64(rank), actualRank),
               "an unranked buffer has too many dimensions");
  else
    t.require(core::Op::Eq, actualRank, t.i64(rank), "cast to another rank");
  Scalars sizes = view.sizes;
  sizes.resize(rank, t.i64(1));
  View result = withSizes(view, sizes);
  if (info.isUnranked)
    result.dynamicRank = actualRank;
  return result;
}

Scalar productOfSizes(core::Emitter &e, View::Indices sizes) {
  Scalar product = e.i64(1), overflows = e.boolean(false);
  for (Scalar size : sizes) {
    e.require(core::Op::SLe, e.i64(0), size, "negative size");
    overflows = overflows | e.apply(core::Op::SMulOverflows, product, size);
    product = product * size;
  }
  e.undefinedIf(overflows, "the number of elements overflows");
  return product;
}

uint16_t readFlagsOf(Translator &t, Value tensor) {
  auto argument = dyn_cast<BlockArgument>(tensor);
  bool isShared =
      argument && isa<scf::ForallOp>(argument.getOwner()->getParentOp());
  if (!isShared)
    return 0;
  return t.module.isStrict() ? core::Watched : core::Watched | core::Peek;
}

} // namespace assay
