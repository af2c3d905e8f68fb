// The TOSA ops whose elements are dot products, in any order.

#include "dialects/tosa/Dialect.h"
#include "dialects/tosa/semantics/Tensors.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <numbers>

using namespace mlir;

namespace assay {

using core::Op;

namespace {
/// An operand of a dot product, as its accumulator sees it.
struct TosaFactor {
  TosaFactor(const TosaNumbers &sum, Value tensor, unsigned rank,
             Value zeroPoint)
      : sum(sum), own(sum.t, tensor.getType()),
        view(tosaOperand(sum.t, tensor, rank)),
        zero(sum.convert(own.zeroPoint(zeroPoint), own)) {}

  Scalar at(View::Indices indices) const {
    Scalar element = sum.convert(elementAt(view, indices), own);
    return sum.isFloat() ? element : element - zero;
  }

  const TosaNumbers &sum;
  TosaNumbers own;
  View view;
  Scalar zero;
};
} // namespace

static constexpr uint16_t dotProductFreedoms =
    core::Reassociate | core::Contract;

static void translateTosaMatmul(Translator &t, tosa::MatMulOp op) {
  TosaNumbers sum(t, op.getType());
  TosaFactor a(sum, op.getA(), 3, op.getAZp()),
      b(sum, op.getB(), 3, op.getBZp());
  View::Indices left = a.view.sizes;
  b.view.requireSizes({left[0], left[2]});
  FreedomScope anyOrder(t, dotProductFreedoms);
  bindElements(t, op, {left[0], left[1], b.view.sizes[2]},
               [&](View::Indices at) {
                 TosaSum total(sum);
                 t.loop(t.upTo(left[2], core::Reduction), [&](Scalar k) {
                   total.add(sum.multiply(a.at({at[0], at[1], k}),
                                          b.at({at[0], k, at[2]})));
                 });
                 return total.finish(sum);
               });
}

namespace {
/// Any of the four convolutions. Their operands are the input, the weights, the
/// bias and two zero points.
class TosaConvolution {
public:
  TosaConvolution(Translator &t, Operation *op)
      : t(t), op(op), rank(isa<tosa::Conv3DOp>(op) ? 5 : 4),
        isDepthwise(isa<tosa::DepthwiseConv2DOp>(op)),
        isTransposed(isa<tosa::TransposeConv2DOp>(op)),
        sum(t, op->getAttrOfType<TypeAttr>("acc_type").getValue()),
        input(sum, op->getOperand(0), rank, op->getOperand(3)),
        weights(sum, op->getOperand(1), rank, op->getOperand(4)),
        extents(ArrayRef(weights.view.sizes).slice(!isDepthwise, rank - 2)),
        windows(windowsOf(op, extents)) {}

  void translate();

private:
  Scalars resultSizes();
  void addTerm(TosaSum &total, View::Indices place, View::Indices offsets,
               Scalar channel);

  Translator &t;
  Operation *op;
  unsigned rank;
  bool isDepthwise, isTransposed;
  TosaNumbers sum;
  TosaFactor input, weights;
  Scalars extents;
  SmallVector<TosaWindow, 3> windows;
  /// Without `local_bound`, each error may be that of the largest input.
  Scalar largest;
};
} // namespace

Scalars TosaConvolution::resultSizes() {
  View::Indices given = input.view.sizes, kernel = weights.view.sizes;
  t.require(Op::Eq, kernel[isDepthwise ? 2 : rank - 1], given.back(),
            "TOSA requires weights for each channel");
  Scalars sizes{given[0]};
  for (auto [window, size] : llvm::zip(windows, given.drop_front())) {
    if (!isTransposed) {
      sizes.push_back(window.count(t, size));
      continue;
    }
    t.require(Op::SLt, t.i64(-std::min(window.before, window.after)),
              window.extent, "TOSA requires that no whole kernel is cropped");
    sizes.push_back((size - 1) * window.stride + window.before + window.after +
                    window.extent);
  }
  sizes.push_back(isDepthwise ? kernel[2] * kernel[3] : kernel[0]);
  return sizes;
}

/// One product of the element at `place`.
void TosaConvolution::addTerm(TosaSum &total, View::Indices place,
                              View::Indices offsets, Scalar channel) {
  Scalars from{place[0]}, weightAt(offsets);
  Scalar isInside = t.boolean(true);
  for (auto [window, at, offset, size] :
       llvm::zip(windows, place.drop_front(), offsets,
                 llvm::drop_begin(input.view.sizes))) {
    Scalar index = window.indexAt(at, offset);
    if (isTransposed) {
      Scalar spread = at - window.before - offset,
             stride = t.i64(window.stride);
      index = t.floorDiv(spread, stride);
      isInside = isInside & t.eq(index * stride, spread);
    }
    if (isTransposed || window.before || window.after)
      isInside = isInside & t.sle(t.i64(0), index) & t.slt(index, size);
    from.push_back(index);
  }
  from.push_back(channel);
  weightAt.push_back(channel);
  if (isDepthwise)
    weightAt.push_back(t.apply(Op::SRem, place.back(), weights.view.sizes[3]));
  else
    weightAt.insert(weightAt.begin(), place.back());

  Scalar weight = weights.at(weightAt), value = t.copy(sum.constant(0));
  t.ifThen(isInside, [&] { t.assign(value, input.at(from)); });
  Scalar product = sum.multiply(value, weight);
  // The padding may be multiplied or skipped, which an infinite weight shows.
  if (sum.isFloat() && !t.module.isTarget() && !t.knownInt(isInside))
    product =
        t.select(isInside | sum.isFinite(weight), product, sum.constant(0));
  total.add(product, sum.isFloat() ? sum.magnitude(t.applyFloat(
                                         Op::FMul, {sum.math.format},
                                         {largest ? largest : value, weight}))
                                   : Scalar());
}

void TosaConvolution::translate() {
  TosaNumbers out(t, op->getResult(0).getType()),
      biasType(t, op->getOperand(2).getType());
  Scalars sizes = resultSizes();
  View bias = tosaOperand(t, op->getOperand(2), 1);
  Scalar isShared = t.eq(bias.sizes[0], t.i64(1));
  t.require(Op::Eq, t.select(isShared, sizes.back(), bias.sizes[0]),
            sizes.back(), "TOSA requires one bias, or one for each channel");
  auto isLocal = op->getAttrOfType<BoolAttr>("local_bound");
  if (sum.isFloat() && t.module.isStrict() && !(isLocal && isLocal.getValue()))
    largest = sum.convert(largestMagnitude(input.own, input.view), input.own);
  Scalars nest = extents;
  if (!isDepthwise)
    nest.push_back(input.view.sizes.back());
  FreedomScope anyOrder(t, dotProductFreedoms);
  bindElements(t, op->getResult(0), sizes, [&](View::Indices place) {
    TosaSum total(sum);
    t.loopNest(nest, [&](View::Indices at) {
      Scalar channel =
          isDepthwise ? t.apply(Op::SDiv, place.back(), weights.view.sizes[3])
                      : at.back();
      addTerm(total, place, at.take_front(rank - 2), channel);
    });
    Scalar shift = elementAt(bias, t.select(isShared, t.i64(0), place.back()));
    total.add(sum.convert(shift, biasType));
    return total.finish(out);
  });
}

/// `fft2d`, or `rfft2d`, which has no imaginary operand.
static void translateTosaFourier(Translator &t, Operation *op) {
  TosaNumbers n(t, op->getOperand(0).getType()),
      exact(t, Float64Type::get(op->getContext())),
      integers(t, IntegerType::get(op->getContext(), 64));
  if (!n.isFloat())
    return;
  auto complex = dyn_cast<tosa::FFT2dOp>(op);
  View real = tosaOperand(t, op->getOperand(0), 3),
       imaginary = tosaOperand(t, op->getOperands().back(), 3);
  imaginary.requireSizes(real.sizes);
  View::Indices plane = ArrayRef(real.sizes).drop_front();
  for (Scalar size : plane)
    t.require(Op::Eq, size & (size - 1), t.i64(0),
              "TOSA requires sizes that are powers of two");
  Scalars sizes = real.sizes;
  if (!complex)
    sizes[2] = t.apply(Op::SDiv, sizes[2], t.i64(2)) + 1;
  double turn = (complex && complex.getInverse() ? -2 : 2) * std::numbers::pi;

  auto compute = [&](bool isImaginary, View::Indices to) {
    Scalar total = t.copy(exact.constant(0)), scale = t.copy(n.constant(0));
    t.loopNest(plane, [&](View::Indices from) {
      Scalar turns = exact.constant(0);
      for (auto [size, a, b] : llvm::zip(plane, from, to.drop_front()))
        turns = exact.add(
            turns, exact.math.apply(
                       Op::FDiv,
                       {exact.convert(t.apply(Op::SRem, a * b, size), integers),
                        exact.convert(size, integers)}));
      Scalar angle = exact.multiply(turns, exact.math.constant(turn));
      Scalar x = elementAt(real, {to[0], from[0], from[1]});
      Scalar y = complex ? elementAt(imaginary, {to[0], from[0], from[1]})
                         : n.constant(0);
      t.assign(scale, n.add(scale, n.add(n.magnitude(x), n.magnitude(y))));
      if (isImaginary)
        y = n.math.apply(Op::FNeg, std::exchange(x, y));
      for (auto [factor, function] : {std::pair{x, "cos"}, {y, "sin"}})
        t.assign(
            total,
            exact.add(total, exact.multiply(exact.convert(factor, n),
                                            exact.math.libm(function, angle))));
    });
    // An angle of up to two turns is itself rounded several times.
    constexpr int64_t unitsOfCoefficients = 32;
    return n.within(
        n.convert(total, exact),
        n.convert(plane[0] * plane[1] * 2 + unitsOfCoefficients, integers),
        scale);
  };
  for (OpResult result : op->getResults())
    bindElements(t, result, sizes, [&](View::Indices to) {
      return compute(result.getResultNumber() == 1, to);
    });
}

void addTosaProducts(SemanticsTable &table) {
  table.op<tosa::MatMulOp>(translateTosaMatmul);
  for (StringRef name : {"tosa.conv2d", "tosa.conv3d", "tosa.depthwise_conv2d",
                         "tosa.transpose_conv2d"})
    table.op(name, [](Translator &t, Operation *op) {
      TosaConvolution(t, op).translate();
    });
  table.op("tosa.fft2d", translateTosaFourier);
  table.op("tosa.rfft2d", translateTosaFourier);
}

} // namespace assay
