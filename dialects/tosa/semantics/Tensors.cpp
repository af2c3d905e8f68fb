#include "dialects/tosa/semantics/Tensors.h"

#include "oracles/translate/Shaped.h"

using namespace mlir;

namespace assay {

using core::Op;

View tosaOperand(Translator &t, Value value, std::optional<unsigned> rank) {
  View view = t.view(value);
  std::optional<int64_t> actual = t.knownInt(view.actualRank());
  if (!actual || (rank && rank != actual)) {
    t.unsupported("a TOSA operand of unknown rank");
    return withSizes(view, Scalars(rank.value_or(1), t.i64(1)));
  }
  view = withSizes(view, ArrayRef(view.sizes).take_front(*actual));
  if (!t.module.isTarget())
    for (Scalar size : view.sizes)
      t.require(Op::SLe, t.i64(1), size, "TOSA requires sizes of at least 1");
  return view;
}

Scalar onlyElement(Translator &t, Value value) {
  View view = t.view(value);
  t.require(Op::Eq, view.elementCount(), t.i64(1),
            "TOSA requires a tensor of one element");
  // The provers can make more of a constant.
  DenseElementsAttr known;
  if (matchPattern(value, m_Constant(&known)) && known.isSplat())
    return t.constant(known.getElementType().isFloat()
                          ? known.getSplatValue<APFloat>().bitcastToAPInt()
                          : known.getSplatValue<APInt>());
  return elementAt(view, {});
}

void bindTosaResult(Translator &t, Value result, const View &view) {
  t.bind(result, withRankOf(t, view, result.getType()));
}

void bindElements(Translator &t, Value result, View::Indices sizes,
                  function_ref<Scalar(View::Indices)> compute) {
  View tensor = newTensor(t, result.getType(), sizes);
  t.loopNest(sizes, [&](View::Indices indices) {
    Scalar element = compute(indices);
    if (element.width != tensor.element->parts[0].width)
      return t.unsupported("a TOSA op on these types");
    storeParts(tensor.at(indices), element);
  });
  bindTosaResult(t, result, tensor);
}

Scalar largestMagnitude(const TosaNumbers &n, const View &tensor) {
  Scalar largest = n.t.copy(n.constant(0));
  n.t.loopNest(tensor.sizes, [&](View::Indices indices) {
    n.t.assign(
        largest,
        n.math.apply(Op::FMaximum,
                     {largest, n.magnitude(elementAt(tensor, indices))}));
  });
  return largest;
}

std::optional<unsigned> axisOf(Translator &t, const View &view) {
  int64_t axis = t.currentOp()->getAttrOfType<IntegerAttr>("axis").getInt();
  if (axis >= 0 && axis < view.rank())
    return axis;
  t.unsupported("an axis that the operand lacks");
  return std::nullopt;
}

Scalar TosaWindow::count(Translator &t, Scalar size) const {
  Scalar travel = size - 1 + before + after - (extent - 1) * dilation;
  t.require(Op::SLe, t.i64(0), travel, "TOSA requires that a window fits");
  t.require(Op::Eq, t.apply(Op::SRem, travel, t.i64(stride)), t.i64(0),
            "TOSA requires that the strides end at the edge");
  return t.apply(Op::SDiv, travel, t.i64(stride)) + 1;
}

SmallVector<TosaWindow, 3> windowsOf(Operation *op, View::Indices extents) {
  auto list = [&](StringRef name) {
    return op->getAttrOfType<DenseI64ArrayAttr>(name);
  };
  DenseI64ArrayAttr pad = list(op->hasAttr("pad") ? "pad" : "out_pad"),
                    stride = list("stride"), dilation = list("dilation");
  SmallVector<TosaWindow, 3> windows;
  for (auto [dim, extent] : llvm::enumerate(extents))
    windows.push_back({extent, pad[2 * dim], pad[2 * dim + 1], stride[dim],
                       dilation ? dilation[dim] : 1});
  return windows;
}

} // namespace assay
