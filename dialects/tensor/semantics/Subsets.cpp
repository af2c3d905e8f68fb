// The tensor ops that read or replace some of a tensor's elements.

#include "dialects/tensor/Dialect.h"
#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay {

static void translateExtractSlice(Translator &t, tensor::ExtractSliceOp op) {
  View slice = sliceOf(t, t.view(op.getSource()), op, op.getType());
  if (uint16_t flags = readFlagsOf(t, op.getSource());
      flags && !op->use_empty())
    t.loopNest(slice.sizes, [&](View::Indices indices) {
      loadParts(slice.at(indices), *slice.element, flags);
    });
  t.bind(op, slice.clone(core::BlockKind::Value));
}

namespace {
/// What tensor.gather and tensor.scatter share: each tuple of `coordinates`
/// pairs a slice of `whole` with one of a tensor that lists the slices.
struct CoordinateList {
  /// The sizes of the listing tensor, which has `rank` dimensions.
  Scalars listingSizes(unsigned rank) const;
  /// Calls `visit` with the slice of `whole` and that of `listing`.
  void forEach(Translator &t, const View &listing, bool isUnique,
               function_ref<void(const View &, const View &)> visit) const;

  View whole, coordinates;
  ArrayRef<int64_t> dims;
};
} // namespace

Scalars CoordinateList::listingSizes(unsigned rank) const {
  Scalars sizes(ArrayRef(coordinates.sizes).drop_back());
  bool keepsUnitDims = rank == sizes.size() + whole.rank();
  for (auto [dim, size] : llvm::enumerate(whole.sizes))
    if (!llvm::is_contained(dims, static_cast<int64_t>(dim)))
      sizes.push_back(size);
    else if (keepsUnitDims)
      sizes.push_back(whole.emitter().i64(1));
  return sizes;
}

void CoordinateList::forEach(
    Translator &t, const View &listing, bool isUnique,
    function_ref<void(const View &, const View &)> visit) const {
  Scalars bounds, sliceSizes = whole.sizes, steps(whole.rank(), t.i64(1));
  for (int64_t dim : dims)
    bounds.push_back(std::exchange(sliceSizes[dim], t.i64(1)));
  View seen = View::allocate(
      t, core::BlockKind::Value,
      t.info(IntegerType::get(t.module.root.getContext(), 1)), bounds);
  t.fillBytes(seen.first(), seen.elementCount(), t.constant(8, 0));

  View::Indices batch = ArrayRef(coordinates.sizes).drop_back();
  t.loopNest(batch, [&](View::Indices position) {
    Scalars tuple, offsets(whole.rank(), t.i64(0));
    for (auto [component, dim] : llvm::enumerate(dims)) {
      Scalars indices(position);
      indices.push_back(t.i64(component));
      offsets[dim] = t.sext(coordinates.load(indices)[0], 64);
      tuple.push_back(offsets[dim]);
    }
    seen.requireInBounds(tuple);
    if (isUnique) {
      t.undefinedIf(seen.load(tuple)[0], "coordinates are not unique");
      seen.store(tuple, t.boolean(true));
    }
    visit(whole.slice(offsets, sliceSizes, steps),
          View::dense(listing.at(position), *whole.element, sliceSizes));
  });
  seen.discard();
}

static void translateGather(Translator &t, tensor::GatherOp op) {
  CoordinateList list{t.view(op.getSource()), t.view(op.getIndices()),
                      op.getGatherDims()};
  View result =
      newTensor(t, op.getType(), list.listingSizes(op.getType().getRank()));
  list.forEach(t, result, op.getUnique(),
               [](const View &slice, const View &to) { to.copyFrom(slice); });
  t.bind(op, result);
}

static void translateScatter(Translator &t, tensor::ScatterOp op) {
  View source = t.view(op.getSource());
  CoordinateList list{t.takeView(op.getDestMutable()), t.view(op.getIndices()),
                      op.getScatterDims()};
  source.requireSizes(list.listingSizes(source.rank()));
  list.forEach(
      t, source, /*isUnique=*/true,
      [](const View &slice, const View &from) { slice.copyFrom(from); });
  t.bind(op, list.whole);
}

void addTensorSubsetSemantics(SemanticsTable &table) {
  table.op<tensor::ExtractOp>([](Translator &t, tensor::ExtractOp op) {
    t.bind(op,
           t.view(op.getTensor())
               .load(t.parts(op.getIndices()), readFlagsOf(t, op.getTensor())));
  });
  table.op<tensor::InsertOp>([](Translator &t, tensor::InsertOp op) {
    View result = t.takeView(op.getDestMutable());
    if (t.info(op.getType()).isSparse)
      noteSparseEntry(t, *result.element, t.parts(op.getScalar()));
    result.store(t.parts(op.getIndices()), t.parts(op.getScalar()));
    t.bind(op, result);
  });
  table.op<tensor::ExtractSliceOp>(translateExtractSlice);
  table.op<tensor::InsertSliceOp>([](Translator &t, tensor::InsertSliceOp op) {
    View source = t.view(op.getSource());
    View result = t.takeView(op.getDestMutable());
    sliceOf(t, result, op, op.getSourceType()).copyFrom(source);
    t.bind(op, result);
  });
  table.op<tensor::GatherOp>(translateGather);
  table.op<tensor::ScatterOp>(translateScatter);
}

} // namespace assay
