// The linalg ops that are no loop nest around a body: pack, unpack and softmax.

#include "dialects/math/FloatMath.h"
#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace assay {

using core::Op;

namespace {
/// How the dimensions of a packed tensor relate to those of the plain one.
class Packing {
public:
  template <typename OpT>
  Packing(Translator &t, OpT op)
      : t(t), tiledDims(op.getInnerDimsPos()), order(op.getOuterDimsPerm()),
        tiles(t.sizes(op.getStaticInnerTiles(), op.getInnerTiles())) {
    for (Scalar tile : tiles)
      t.require(Op::SLt, t.i64(0), tile, "a tile size is not positive");
  }

  /// The packed tensor must have as many tiles as cover the plain one, or, if
  /// it `mayHaveMore`, at least as many.
  void requireShapes(const View &plain, const View &packed,
                     bool mayHaveMore) const {
    Scalars counts = plain.sizes;
    for (auto [dim, tile] : llvm::zip(tiledDims, tiles))
      counts[dim] = t.ceilDiv(counts[dim], tile);
    for (unsigned outer = 0; outer < plain.rank(); ++outer) {
      int64_t dim = plainDim(outer);
      bool isLoose = mayHaveMore && llvm::is_contained(tiledDims, dim);
      t.require(isLoose ? Op::SLe : Op::Eq, counts[dim], packed.sizes[outer],
                "the packed shape does not fit the plain one");
    }
    for (auto [tile, size] :
         llvm::zip(tiles, ArrayRef(packed.sizes).drop_front(plain.rank())))
      t.require(Op::Eq, size, tile, "the packed shape has other tiles");
  }

  void requireWholeTiles(const View &plain) const {
    for (auto [dim, tile] : llvm::zip(tiledDims, tiles))
      t.require(
          Op::Eq, t.apply(Op::SRem, plain.sizes[dim], tile), t.i64(0),
          "a tile does not divide its dimension, and there is no padding");
  }

  /// Calls `onElement` with the places of each element in the two tensors, and
  /// `onPadding` with each other place in the packed one.
  void forEach(const View &plain, const View &packed,
               function_ref<void(core::Pointer, core::Pointer)> onElement,
               function_ref<void(core::Pointer)> onPadding) const {
    t.loopNest(packed.sizes, [&](View::Indices position) {
      Scalars indices(plain.rank());
      for (unsigned outer = 0; outer < plain.rank(); ++outer)
        indices[plainDim(outer)] = position[outer];
      Scalar isInside = t.boolean(true);
      for (auto [dim, tile, inner] :
           llvm::zip(tiledDims, tiles, position.drop_front(plain.rank()))) {
        indices[dim] = indices[dim] * tile + inner;
        isInside = isInside & t.slt(indices[dim], plain.sizes[dim]);
      }
      core::Pointer place = packed.at(position);
      t.ifThen(
          isInside, [&] { onElement(plain.at(indices), place); },
          [&] { onPadding(place); });
    });
  }

private:
  int64_t plainDim(unsigned outer) const {
    return order.empty() ? outer : order[outer];
  }

  Translator &t;
  ArrayRef<int64_t> tiledDims, order;
  Scalars tiles;
};
} // namespace

static void translatePack(Translator &t, linalg::PackOp op) {
  View plain = t.view(op.getSource());
  View packed = t.takeView(op.getDestMutable());
  Value padding = op.getPaddingValue();
  Packing packing(t, op);
  packing.requireShapes(plain, packed, /*mayHaveMore=*/false);
  if (!padding)
    packing.requireWholeTiles(plain);
  packing.forEach(
      plain, packed,
      [&](core::Pointer from, core::Pointer to) {
        storeParts(to, loadParts(from, *plain.element));
      },
      [&](core::Pointer to) {
        if (padding)
          storeParts(to, t.parts(padding));
      });
  t.bind(op.getResult(), packed);
}

static void translateUnpack(Translator &t, linalg::UnPackOp op) {
  View packed = t.view(op.getSource());
  View plain = t.takeView(op.getDestMutable());
  Packing packing(t, op);
  // The description allows spare tiles, which the verifier refuses.
  packing.requireShapes(plain, packed, /*mayHaveMore=*/!t.module.isStrict());
  packing.forEach(
      plain, packed,
      [&](core::Pointer to, core::Pointer from) {
        storeParts(to, loadParts(from, *plain.element));
      },
      [](core::Pointer) {});
  t.bind(op.getResult(), plain);
}

/// The four steps of the op's description, for each row along the dimension.
static void translateSoftmax(Translator &t, linalg::SoftmaxOp op) {
  View input = t.view(op.getInput());
  View output = t.takeView(op.getOutputMutable());
  core::Format format = t.formatOf(op.getInput().getType());
  if (format == core::Format::Integer || input.dynamicRank ||
      input.element != output.element || input.element->parts.size() != 1)
    return t.unsupported("linalg.softmax on these types");
  output.requireSizes(input.sizes);
  FloatMath math(t, format);
  uint64_t dim = op.getDimension();
  Scalars rows = input.sizes;
  rows[dim] = t.i64(1);
  t.loopNest(rows, [&](View::Indices row) {
    Scalars indices(row);
    auto forEachInRow = [&](function_ref<void()> body) {
      t.loop(input.sizes[dim], [&](Scalar index) {
        indices[dim] = index;
        body();
      });
    };
    Scalar max = t.copy(math.constant(NAN));
    Scalar sum = t.copy(math.constant(0));
    forEachInRow([&] {
      t.assign(max, math.apply(Op::FMaxNum, {input.load(indices)[0], max}));
    });
    forEachInRow([&] {
      Scalar power =
          math.libm("exp", math.apply(Op::FSub, {input.load(indices)[0], max}));
      output.store(indices, power);
      t.assign(sum, math.apply(Op::FAdd, {power, sum}));
    });
    forEachInRow([&] {
      output.store(indices,
                   math.apply(Op::FDiv, {output.load(indices)[0], sum}));
    });
  });
  for (Value result : op->getResults())
    t.bind(result, output);
}

void addLinalgAggregateSemantics(SemanticsTable &table) {
  table.op<linalg::PackOp>(translatePack);
  table.op<linalg::UnPackOp>(translateUnpack);
  table.op<linalg::SoftmaxOp>(translateSoftmax);
}

} // namespace assay
