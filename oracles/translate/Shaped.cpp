#include "oracles/translate/Shaped.h"

#include "oracles/translate/ParallelOrder.h"

#include "mlir/Interfaces/ParallelCombiningOpInterface.h"

using namespace mlir;

namespace assay {

View newTensor(Translator &t, Type type, View::Indices sizes) {
  View tensor =
      View::allocate(t, core::BlockKind::Value, *t.info(type).element, sizes);
  if (t.info(type).isSparse)
    t.fillBytes(tensor.first(), t.sizeOf(tensor.block), t.constant(8, 0));
  return tensor;
}

Scalar isZeroElement(Translator &t, const TypeInfo &element,
                     ArrayRef<Scalar> parts) {
  Scalar isZero = t.boolean(true);
  for (auto [part, number] : llvm::zip(element.parts, parts))
    isZero = isZero & (part.format == core::Format::Integer
                           ? t.isZero(number)
                           : t.compareFloats(part.format, core::Equal, number,
                                             t.floatConstant(part.format, 0)));
  return isZero;
}

void noteSparseEntry(Translator &t, const TypeInfo &element,
                     ArrayRef<Scalar> parts) {
  if (t.module.isStrict() && t.module.symbols.has(Trait::WalksEntries))
    t.ifThen(isZeroElement(t, element, parts),
             [&] { leaveOpen(t, "a zero that a sparse tensor stores"); });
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

View concatenate(Translator &t, Type type, ArrayRef<View> parts, uint64_t dim) {
  Scalars sizes = parts.front().sizes;
  for (const View &part : parts.drop_front())
    sizes[dim] = sizes[dim] + part.sizes[dim];
  View result = newTensor(t, type, sizes);
  Scalars offsets(sizes.size(), t.i64(0)), steps(sizes.size(), t.i64(1));
  for (const View &part : parts) {
    sizes[dim] = part.sizes[dim];
    result.slice(offsets, sizes, steps).copyFrom(part);
    offsets[dim] = offsets[dim] + sizes[dim];
  }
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
      argument && isa<InParallelOpInterface>(argument.getOwner()->back());
  if (!isShared)
    return 0;
  return t.module.isStrict() ? core::Watched : core::Watched | core::Peek;
}

Scalars sizesIn(Translator &t, const View &shape, unsigned rank) {
  t.giveUpIf(t.slt(t.i64(rank), shape.sizes[0]),
             "an unranked buffer has too many dimensions");
  Scalars sizes;
  for (unsigned dim = 0; dim < rank; ++dim) {
    Scalar size = sizes.emplace_back(t.copy(t.i64(1)));
    t.ifThen(t.slt(t.i64(dim), shape.sizes[0]),
             [&] { t.assign(size, t.sext(shape.load(t.i64(dim))[0], 64)); });
  }
  return sizes;
}

View sliceOf(Translator &t, const View &whole,
             OffsetSizeAndStrideOpInterface op) {
  t.forbidPoison(t.parts(op.getOffsets()));
  t.forbidPoison(t.parts(op.getStrides()));
  return whole.slice(t.sizes(op.getStaticOffsets(), op.getOffsets()),
                     t.sizes(op.getStaticSizes(), op.getSizes()),
                     t.sizes(op.getStaticStrides(), op.getStrides()),
                     t.module.isStrict());
}

View sliceOf(Translator &t, const View &whole,
             OffsetSizeAndStrideOpInterface op, RankedTensorType sliceType) {
  // Whichever unit dimensions go, the elements keep their order.
  llvm::SmallBitVector dropped(whole.rank());
  ArrayRef<int64_t> kept = sliceType.getShape();
  for (auto [dim, size] : llvm::enumerate(op.getStaticSizes())) {
    bool mustKeep = kept.size() == whole.rank() - dim;
    if (mustKeep || size != 1 || (!kept.empty() && kept.front() == 1))
      kept = kept.drop_front();
    else
      dropped.set(dim);
  }
  return sliceOf(t, whole, op).dropDimensions(dropped);
}

} // namespace assay
