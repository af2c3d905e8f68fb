// tosa.resize.

#include "dialects/tosa/Dialect.h"
#include "dialects/tosa/semantics/Tensors.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace assay {

using core::Op;

namespace {
/// One dimension of an image, which grows by `up / down`.
struct ResizedAxis {
  /// The two elements around a place, and how many of `up` parts it lies after
  /// the first.
  struct Sample {
    std::array<Scalar, 2> neighbours;
    Scalar remainder;
  };

  Scalar resizedSize(Translator &t) const;
  Sample sample(Translator &t, Scalar place) const {
    Scalar position = place * down + offset, index = t.floorDiv(position, up);
    return {{t.smax(index, t.i64(0)), t.smin(index + 1, size - 1)},
            position - index * up};
  }

  Scalar size, up, down, offset, border;
};
} // namespace

Scalar ResizedAxis::resizedSize(Translator &t) const {
  auto requireIn = [&](Scalar low, Scalar value, Scalar end) {
    const char *rule = "TOSA limits the scale, offset and border of a resize";
    t.require(Op::SLe, low, value, rule);
    t.require(Op::SLt, value, end, rule);
  };
  requireIn(t.i64(1), up, t.i64(2049));
  requireIn(t.i64(1), down, up * 16);
  requireIn(up * -1, offset, up * 16);
  requireIn(up * -16, border, up);
  Scalar travel = (size - 1) * up - offset + border;
  t.require(Op::SLe, t.i64(0), travel, "TOSA requires sizes of at least 1");
  t.require(Op::Eq, t.apply(Op::SRem, travel, down), t.i64(0),
            "TOSA requires that the strides end at the edge");
  return t.apply(Op::SDiv, travel, down) + 1;
}

static void translateResize(Translator &t, tosa::ResizeOp op) {
  View input = tosaOperand(t, op.getInput(), 4);
  Scalars scale = t.parts(op.getScale()), offset = t.parts(op.getOffset()),
          border = t.parts(op.getBorder()), sizes = input.sizes;
  SmallVector<ResizedAxis, 2> axes;
  for (size_t dim : {0, 1}) {
    axes.push_back({sizes[dim + 1], scale[2 * dim], scale[2 * dim + 1],
                    offset[dim], border[dim]});
    sizes[dim + 1] = axes.back().resizedSize(t);
  }
  TosaNumbers in(t, op.getInput().getType()), out(t, op.getType()),
      integers(t, IntegerType::get(op.getContext(), 64));
  bool isNearest = op.getMode() == tosa::ResizeMode::NEAREST_NEIGHBOR;
  if (in.isFloat() != out.isFloat())
    return;
  Scalar largest;
  if (out.isFloat() && !isNearest && t.module.isStrict())
    largest = out.convert(largestMagnitude(in, input), in);

  bindElements(t, op, sizes, [&](View::Indices place) {
    ResizedAxis::Sample y = axes[0].sample(t, place[1]),
                        x = axes[1].sample(t, place[2]);
    auto at = [&](Scalar row, Scalar column) {
      return out.convert(elementAt(input, {place[0], row, column, place[3]}),
                         in);
    };
    auto nearest = [&](const ResizedAxis::Sample &sample, Scalar up) {
      return t.select(t.slt(sample.remainder * 2, up), sample.neighbours[0],
                      sample.neighbours[1]);
    };
    if (isNearest)
      return at(nearest(y, axes[0].up), nearest(x, axes[1].up));

    // The weights of integers are not divided by their sum.
    auto blend = [&](Scalar first, Scalar second, Scalar share, Scalar up) {
      auto weigh = [&](Scalar value, Scalar parts) {
        Scalar weight = out.convert(parts, integers);
        if (out.isFloat())
          weight =
              out.math.apply(Op::FDiv, {weight, out.convert(up, integers)});
        return out.multiply(value, weight);
      };
      return out.add(weigh(first, up - share), weigh(second, share));
    };
    auto row = [&](Scalar index) {
      return blend(at(index, x.neighbours[0]), at(index, x.neighbours[1]),
                   x.remainder, axes[1].up);
    };
    Scalar upper = row(y.neighbours[0]);
    Scalar result = blend(upper, row(y.neighbours[1]), y.remainder, axes[0].up);
    if (!largest)
      return result;
    // The greater of 20 units and of 0.6% of the largest element.
    return out.within(
        result,
        out.math.constant(
            std::max(std::ldexp(0.006, out.precision() - 1), 20.0) + 4),
        largest);
  });
}

void addTosaResize(SemanticsTable &table) {
  table.op<tosa::ResizeOp>(translateResize);
}

} // namespace assay
