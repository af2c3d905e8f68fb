// The TOSA ops that move elements.

#include "dialects/tosa/Dialect.h"
#include "dialects/tosa/semantics/Tensors.h"
#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace assay {

using core::Op;

/// Binds the result of `op` to a dense copy of `view`.
static void bindTosaCopy(Translator &t, Operation *op, const View &view) {
  bindTosaResult(t, op->getResult(0), view.clone(core::BlockKind::Value));
}

static View unitSlice(const View &whole, View::Indices offsets,
                      View::Indices sizes) {
  return whole.slice(offsets, sizes,
                     Scalars(sizes.size(), whole.emitter().i64(1)));
}

static void translateTosaConcat(Translator &t, tosa::ConcatOp op) {
  View first = tosaOperand(t, op.getInput1().front());
  std::optional<unsigned> axis = axisOf(t, first);
  if (!axis)
    return;
  auto parts = llvm::map_to_vector<2>(op.getInput1(), [&](Value input) {
    return tosaOperand(t, input, first.rank());
  });
  bindTosaResult(t, op, concatenate(t, op.getType(), parts, *axis));
}

static void translateTosaPad(Translator &t, tosa::PadOp op) {
  Scalars padding = t.parts(op.getPadding()), sizes, offsets;
  View input = tosaOperand(t, op.getInput1(), padding.size() / 2);
  for (Scalar amount : padding)
    t.require(Op::SLe, t.i64(0), amount,
              "TOSA requires padding that is not negative");
  for (auto [dim, size] : llvm::enumerate(input.sizes)) {
    offsets.push_back(padding[2 * dim]);
    sizes.push_back(padding[2 * dim] + size + padding[2 * dim + 1]);
  }
  Scalar filler = onlyElement(t, op.getPadConst());
  View result = newTensor(t, op.getType(), sizes);
  t.loopNest(sizes,
             [&](View::Indices at) { storeParts(result.at(at), filler); });
  unitSlice(result, offsets, input.sizes).copyFrom(input);
  bindTosaResult(t, op, result);
}

static void translateTosaReshape(Translator &t, tosa::ReshapeOp op) {
  View input = t.takeView(op.getInput1Mutable());
  Scalars sizes = t.parts(op.getShape());
  Scalar count = input.elementCount(), others = t.i64(1);
  // In MLIR, -1 stands for the size that is left.
  for (Scalar size : sizes)
    others = others * t.select(t.isAllOnes(size), t.i64(1), size);
  t.require(Op::SLe, t.i64(1), others, "TOSA requires sizes of at least 1");
  for (Scalar &size : sizes)
    size = t.select(t.isAllOnes(size), t.apply(Op::SDiv, count, others), size);
  if (!t.module.isTarget())
    t.require(Op::SLe, t.i64(1), count, "TOSA requires sizes of at least 1");
  t.require(Op::Eq, productOfSizes(t, sizes), count,
            "a reshape changes the number of elements");
  bindTosaResult(t, op, withSizes(input, sizes));
}

static void translateTosaSlice(Translator &t, tosa::SliceOp op) {
  Scalars starts = t.parts(op.getStart()), sizes = t.parts(op.getSize());
  View input = tosaOperand(t, op.getInput1(), starts.size());
  if (sizes.size() != starts.size())
    return;
  // In MLIR, -1 stands for all that is left.
  for (auto [size, start, whole] : llvm::zip(sizes, starts, input.sizes)) {
    size = t.select(t.isAllOnes(size), whole - start, size);
    t.require(Op::SLe, t.i64(1), size, "TOSA requires sizes of at least 1");
  }
  bindTosaCopy(t, op, unitSlice(input, starts, sizes));
}

static void translateTosaTile(Translator &t, tosa::TileOp op) {
  Scalars sizes = t.parts(op.getMultiples());
  View input = tosaOperand(t, op.getInput1(), sizes.size());
  for (auto [size, one] : llvm::zip(sizes, input.sizes)) {
    t.require(Op::SLe, t.i64(1), size, "TOSA requires positive multiples");
    size = size * one;
  }
  bindElements(t, op, sizes, [&](View::Indices place) {
    Scalars from;
    for (auto [index, size] : llvm::zip(place, input.sizes))
      from.push_back(t.apply(Op::SRem, index, size));
    return elementAt(input, from);
  });
}

static void translateTosaReverse(Translator &t, tosa::ReverseOp op) {
  View input = tosaOperand(t, op.getInput1());
  if (std::optional<unsigned> axis = axisOf(t, input))
    bindElements(t, op, input.sizes, [&](View::Indices place) {
      Scalars from(place);
      from[*axis] = input.sizes[*axis] - 1 - from[*axis];
      return elementAt(input, from);
    });
}

static void translateTosaTranspose(Translator &t, tosa::TransposeOp op) {
  ArrayRef<int32_t> order = op.getPerms();
  View input = tosaOperand(t, op.getInput1(), order.size()), permuted = input;
  for (auto [to, from] : llvm::enumerate(order)) {
    permuted.sizes[to] = input.sizes[from];
    permuted.strides[to] = input.strides[from];
  }
  bindElements(t, op, permuted.sizes,
               [&](View::Indices place) { return elementAt(permuted, place); });
}

/// Where the indices of a gather or a scatter send `place`.
static Scalars indirectPlace(const View &indices, View::Indices place,
                             const View &values) {
  core::Emitter &e = values.emitter();
  Scalar row = e.sext(elementAt(indices, place.take_front(2)), 64);
  e.require(Op::ULt, row, values.sizes[1], "TOSA requires an index in bounds");
  return {place[0], row, place[2]};
}

static void translateTosaGather(Translator &t, tosa::GatherOp op) {
  View values = tosaOperand(t, op.getValues(), 3),
       indices = tosaOperand(t, op.getIndices(), 2);
  indices.requireSizes(values.sizes[0]);
  bindElements(t, op, {values.sizes[0], indices.sizes[1], values.sizes[2]},
               [&](View::Indices place) {
                 return elementAt(values,
                                  indirectPlace(indices, place, values));
               });
}

static void translateTosaScatter(Translator &t, tosa::ScatterOp op) {
  View result =
      tosaOperand(t, op.getValuesIn(), 3).clone(core::BlockKind::Value);
  View indices = tosaOperand(t, op.getIndices(), 2),
       updates = tosaOperand(t, op.getInput(), 3);
  indices.requireSizes(result.sizes[0]);
  updates.requireSizes({result.sizes[0], indices.sizes[1], result.sizes[2]});
  View written = View::allocate(t, core::BlockKind::Value,
                                t.info(IntegerType::get(op.getContext(), 8)),
                                result.sizes);
  t.fillBytes(written.first(), written.elementCount(), t.constant(8, 0));
  t.loopNest(updates.sizes, [&](View::Indices place) {
    Scalars to = indirectPlace(indices, place, result);
    t.undefinedIf(~t.isZero(elementAt(written, to)),
                  "TOSA requires that a scatter repeats no index");
    storeParts(written.at(to), t.constant(8, 1));
    storeParts(result.at(to), elementAt(updates, place));
  });
  written.discard();
  bindTosaResult(t, op, result);
}

void addTosaLayout(SemanticsTable &table) {
  table.op<tosa::ConcatOp>(translateTosaConcat);
  table.op<tosa::PadOp>(translateTosaPad);
  table.op<tosa::ReshapeOp>(translateTosaReshape);
  table.op<tosa::SliceOp>(translateTosaSlice);
  table.op<tosa::TileOp>(translateTosaTile);
  table.op<tosa::ReverseOp>(translateTosaReverse);
  table.op<tosa::TransposeOp>(translateTosaTranspose);
  table.op<tosa::GatherOp>(translateTosaGather);
  table.op<tosa::ScatterOp>(translateTosaScatter);
}

} // namespace assay
