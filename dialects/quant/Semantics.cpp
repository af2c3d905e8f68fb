// Quantised numbers, which are held as the integers that store them.

#include "dialects/math/FloatMath.h"
#include "dialects/quant/Dialect.h"
#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"

using namespace mlir;

namespace assay {

using core::Op;

namespace {
/// The scales and the zero points of a uniform type. Each serves a block of
/// elements.
struct QuantParameters {
  /// False if `type` is not uniform.
  bool read(quant::QuantizedType type);

  SmallVector<double> scales;
  SmallVector<int64_t> zeroPoints;
  /// For each dimension that has several: its number, the size of a block, and
  /// the count of blocks.
  SmallVector<std::array<int64_t, 3>> axes;
};
} // namespace

bool QuantParameters::read(quant::QuantizedType type) {
  if (auto whole = dyn_cast<quant::UniformQuantizedType>(type)) {
    scales = {whole.getScale()};
    zeroPoints = {whole.getZeroPoint()};
  } else if (auto rows = dyn_cast<quant::UniformQuantizedPerAxisType>(type)) {
    scales.assign(rows.getScales());
    zeroPoints.assign(rows.getZeroPoints());
    axes.push_back({rows.getQuantizedDimension(), 1, llvm::size(scales)});
  } else if (auto blocks =
                 dyn_cast<quant::UniformQuantizedSubChannelType>(type)) {
    for (const APFloat &scale : blocks.getScales().getValues<APFloat>())
      scales.push_back(scale.convertToDouble());
    for (const APInt &point : blocks.getZeroPoints().getValues<APInt>())
      zeroPoints.push_back(APSInt(point, !type.isSigned()).getExtValue());
    for (auto [dim, size] : blocks.getBlockSizeInfo())
      axes.push_back({dim, size, blocks.getScales().getType().getDimSize(dim)});
    llvm::sort(axes);
  }
  return !scales.empty();
}

using QuantRule = Scalar (*)(const FloatMath &, quant::QuantizedType, Scalar,
                             Scalar scale, Scalar zeroPoint);

/// Applies `rule` to each element. `quantized` is the operand or the result.
static void convertQuantized(Translator &t, Operation *op, Value quantized,
                             QuantRule rule) {
  auto type = cast<quant::QuantizedType>(getElementTypeOrSelf(quantized));
  QuantParameters parameters;
  if (!parameters.read(type))
    return;
  FloatMath math(t, t.formatOf(type.getExpressedType()));
  auto convert = [&](Scalar element, Scalar which) {
    Scalar scale, zeroPoint;
    for (auto [index, factor, point] :
         llvm::enumerate(parameters.scales, parameters.zeroPoints)) {
      auto choose = [&, index = static_cast<int64_t>(index)](Scalar &chosen,
                                                             double number) {
        Scalar value = math.constant(number);
        chosen =
            chosen ? t.select(t.eq(which, t.i64(index)), value, chosen) : value;
      };
      choose(scale, factor);
      choose(zeroPoint, static_cast<double>(point));
    }
    return rule(math, type, element, scale, zeroPoint);
  };
  if (parameters.axes.empty())
    return t.applyElementwise(
        op, [&](Translator &, Operation *, ArrayRef<Scalar> x) {
          return Scalars{convert(x[0], t.i64(0))};
        });

  View input = t.view(op->getOperand(0));
  for (auto [dim, size, count] : parameters.axes)
    t.require(Op::Eq, input.sizeAlong(t.i64(dim)), t.i64(size * count),
              "a quantised dimension without a scale for each block");
  if (parameters.axes.back()[0] >= input.rank())
    return;
  View result = newTensor(t, op->getResult(0).getType(), input.sizes);
  result.dynamicRank = input.dynamicRank;
  t.loopNest(input.sizes, [&](View::Indices at) {
    Scalar which = t.i64(0);
    for (auto [dim, size, count] : parameters.axes)
      which = which * count + t.apply(Op::SDiv, at[dim], t.i64(size));
    result.store(at, convert(input.load(at)[0], which));
  });
  t.bind(op->getResult(0), result);
}

static Scalar dequantize(const FloatMath &math, quant::QuantizedType type,
                         Scalar stored, Scalar scale, Scalar zeroPoint) {
  Scalar number = math.t.convert(type.isSigned() ? Op::SIToF : Op::UIToF,
                                 {math.format}, stored, scale.width);
  return math.apply(Op::FMul,
                    {math.apply(Op::FSub, {number, zeroPoint}), scale});
}

static Scalar quantize(const FloatMath &math, quant::QuantizedType type,
                       Scalar number, Scalar scale, Scalar zeroPoint) {
  Translator &t = math.t;
  Scalar exact =
      math.apply(Op::FAdd, {math.apply(Op::FDiv, {number, scale}), zeroPoint});
  unsigned width = type.getStorageTypeIntegralWidth();
  auto stored = [&](llvm::RoundingMode mode) {
    Scalar whole = t.convert(
        type.isSigned() ? Op::FToSI : Op::FToUI, {math.format},
        math.apply(Op::FRound, exact, static_cast<uint64_t>(mode)), width);
    whole = t.apply(type.isSigned() ? Op::SMax : Op::UMax, whole,
                    t.constant(width, type.getStorageTypeMin()));
    return t.apply(type.isSigned() ? Op::SMin : Op::UMin, whole,
                   t.constant(width, type.getStorageTypeMax()));
  };
  if (!t.module.isStrict())
    return stored(llvm::RoundingMode::TowardZero);
  // The description leaves the rounding open, so the bits in which the two
  // neighbours differ are.
  Scalar below = stored(llvm::RoundingMode::TowardNegative);
  return below ^ ((below ^ stored(llvm::RoundingMode::TowardPositive)) &
                  t.unspecified(width));
}

void addQuantSemantics(SemanticsTable &table) {
  for (StringRef name : {"quant.uniform", "quant.uniform_per_axis",
                         "quant.uniform_sub_channel", "quant.any"})
    table.type(
        name, [](ModuleTranslator &, Type type) -> std::optional<TypeInfo> {
          Type storage = cast<quant::QuantizedType>(type).getStorageType();
          if (!storage.isInteger())
            return std::nullopt;
          return TypeInfo::scalar(storage.getIntOrFloatBitWidth());
        });
  table.unary("quant.scast",
              [](Translator &, Operation *, Scalar stored) { return stored; });
  table.op("quant.dcast", [](Translator &t, Operation *op) {
    convertQuantized(t, op, op->getOperand(0), dequantize);
  });
  table.op("quant.qcast", [](Translator &t, Operation *op) {
    convertQuantized(t, op, op->getResult(0), quantize);
  });
}

} // namespace assay
