#include "dialects/tosa/semantics/Numbers.h"

#include "dialects/tosa/semantics/Tensors.h"
#include "oracles/enclosures/Enclosure.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace assay {

using core::Op;

Scalar unlessBroken(Translator &t, Scalar broken, const char *rule,
                    Scalar value) {
  if (t.module.isTarget())
    return t.poisonIf(broken, value);
  t.undefinedIf(broken, rule);
  return value;
}

bool ignoresNaN(Operation *op) {
  auto mode = op->getAttrOfType<tosa::NanPropagationModeAttr>("nan_mode");
  return mode && mode.getValue() == tosa::NanPropagationMode::IGNORE;
}

TosaNumbers::TosaNumbers(Translator &t, Type type)
    : t(t), math(t, t.formatOf(type)), width(t.widthOf(type)) {
  Type element = getElementTypeOrSelf(type);
  auto quantized = dyn_cast<quant::QuantizedType>(element);
  isUnsigned = quantized ? !quantized.isSigned() : element.isUnsignedInteger();
}

Scalar TosaNumbers::constant(int64_t number) const {
  return isFloat() ? math.constant(static_cast<double>(number))
                   : t.constant(width, number);
}

static Scalar floatLimit(const TosaNumbers &numbers, bool isNegative) {
  const llvm::fltSemantics &format = core::semanticsOf(numbers.math.format);
  return numbers.t.constant((APFloat::semanticsHasInf(format)
                                 ? APFloat::getInf(format, isNegative)
                                 : APFloat::getLargest(format, isNegative))
                                .bitcastToAPInt());
}

Scalar TosaNumbers::least() const {
  if (isFloat())
    return floatLimit(*this, /*isNegative=*/true);
  return t.constant(isUnsigned ? APInt::getZero(width)
                               : APInt::getSignedMinValue(width));
}

Scalar TosaNumbers::greatest() const {
  return isFloat() ? floatLimit(*this, /*isNegative=*/false) : ~least();
}

Scalar TosaNumbers::zeroPoint(Value tensor) const {
  Scalar point = onlyElement(t, tensor);
  if (!isFloat() && width == 8)
    return point;
  Scalar isAllowed = compare(core::Equal, point, constant(0));
  if (isUnsigned && width == 16)
    isAllowed = isAllowed | t.eq(point, t.constant(APInt::getSignMask(16)));
  t.undefinedIf(~isAllowed, "TOSA requires that only i8 has zero points");
  return point;
}

Scalar TosaNumbers::add(Scalar a, Scalar b) const {
  if (isFloat())
    return math.apply(Op::FAdd, {a, b});
  return unlessBroken(
      t, t.apply(isUnsigned ? Op::UAddOverflows : Op::SAddOverflows, a, b),
      "TOSA requires that a sum does not overflow", a + b);
}

Scalar TosaNumbers::subtract(Scalar a, Scalar b) const {
  if (isFloat())
    return math.apply(Op::FSub, {a, b});
  return unlessBroken(
      t, t.apply(isUnsigned ? Op::ULt : Op::SSubOverflows, a, b),
      "TOSA requires that a difference does not overflow", a - b);
}

Scalar TosaNumbers::multiply(Scalar a, Scalar b) const {
  return isFloat() ? math.apply(Op::FMul, {a, b}) : a * b;
}

Scalar TosaNumbers::compare(unsigned orderings, Scalar a, Scalar b) const {
  if (isFloat())
    return math.compare(orderings, a, b);
  Op less = isUnsigned ? Op::ULt : Op::SLt;
  Scalar holds = t.boolean(false);
  if (orderings & core::Equal)
    holds = holds | t.eq(a, b);
  if (orderings & core::Less)
    holds = holds | t.apply(less, a, b);
  if (orderings & core::Greater)
    holds = holds | t.apply(less, b, a);
  return holds;
}

Scalar TosaNumbers::isFinite(Scalar a) const {
  return math.compare(
      core::Less | core::Equal, magnitude(a),
      t.constant(APFloat::getLargest(core::semanticsOf(math.format))
                     .bitcastToAPInt()));
}

static Scalar floatExtreme(const TosaNumbers &numbers, Op propagating,
                           Op ignoring, Scalar a, Scalar b) {
  Translator &t = numbers.t;
  // In a target, a zero of either sign would refine no exact source.
  uint16_t flags = t.module.isStrict() ? core::NoSignedZeros : 0;
  return t.applyFloat(ignoresNaN(t.currentOp()) ? ignoring : propagating,
                      {numbers.math.format, flags}, {a, b});
}

Scalar TosaNumbers::max(Scalar a, Scalar b) const {
  return isFloat() ? floatExtreme(*this, Op::FMaximum, Op::FMaxNum, a, b)
                   : t.apply(isUnsigned ? Op::UMax : Op::SMax, a, b);
}

Scalar TosaNumbers::min(Scalar a, Scalar b) const {
  return isFloat() ? floatExtreme(*this, Op::FMinimum, Op::FMinNum, a, b)
                   : t.apply(isUnsigned ? Op::UMin : Op::SMin, a, b);
}

static Scalar nearestInteger(const TosaNumbers &to, Scalar a,
                             const TosaNumbers &from) {
  Translator &t = to.t;
  // The narrowest formats cannot hold the limits of the integer.
  if (from.width < 16) {
    TosaNumbers wide(t, Float32Type::get(t.module.root.getContext()));
    return nearestInteger(to, wide.convert(a, from), wide);
  }
  const FloatMath &math = from.math;
  Scalar whole =
      math.apply(Op::FRound, a,
                 static_cast<uint64_t>(llvm::RoundingMode::NearestTiesToEven));
  double beyond = std::ldexp(1, static_cast<int>(to.width) - !to.isUnsigned);
  Scalar result = t.convert(to.isUnsigned ? Op::FToUI : Op::FToSI,
                            {math.format}, whole, to.width);
  result = t.select(
      math.compare(core::Greater | core::Equal, whole, math.constant(beyond)),
      to.greatest(), result);
  result = t.select(math.compare(core::Less | core::Equal, whole,
                                 math.constant(to.isUnsigned ? 0 : -beyond)),
                    to.least(), result);
  return unlessBroken(t, from.isNaN(a),
                      "TOSA requires that no NaN is cast to an integer",
                      result);
}

Scalar TosaNumbers::convert(Scalar a, const TosaNumbers &from) const {
  bool isSigned = !from.isUnsigned && from.width > 1;
  if (!isFloat() && from.isFloat())
    return nearestInteger(*this, a, from);
  if (!isFloat())
    return isSigned ? t.sext(a, width) : t.zext(a, width);
  if (!from.isFloat())
    return t.convert(isSigned ? Op::SIToF : Op::UIToF, {math.format}, a, width);
  return from.math.format == math.format
             ? a
             : convertFloat(t, {from.math.format}, math.format, a);
}

Scalar TosaNumbers::saturate(Scalar a) const {
  auto widened = [&](Scalar limit) {
    return isUnsigned ? t.zext(limit, a.width) : t.sext(limit, a.width);
  };
  return t.sext(t.smin(t.smax(a, widened(least())), widened(greatest())),
                width);
}

Scalar TosaNumbers::within(Scalar value, Scalar units, Scalar scale) const {
  if (!t.module.isStrict())
    return value;
  // `loosen` counts in errors of an approximation.
  double unit =
      std::ldexp(1, 1 - precision()) / core::approximationError(math.format);
  auto product = [&](Scalar a, Scalar b) {
    return t.applyFloat(Op::FMul, {math.format}, {a, b});
  };
  return math.loosen(value,
                     product(product(units, math.constant(unit)), scale));
}

Scalar TosaNumbers::withinUnits(Scalar value, Scalar units) const {
  if (!t.module.isStrict())
    return value;
  // A zero may stand for a tiny result, but not the other way round.
  return t.select(isFinite(value) & isFinite(units),
                  within(value, units, value), value);
}

TosaSum::TosaSum(const TosaNumbers &numbers)
    : total(numbers.t.copy(numbers.constant(0))),
      count(numbers.t.copy(numbers.t.i64(0))), numbers(numbers) {
  if (numbers.isFloat() && numbers.t.module.isStrict())
    bounds = numbers.t.copy(numbers.constant(0));
}

void TosaSum::add(Scalar term, Scalar bound) {
  Translator &t = numbers.t;
  t.assign(total, numbers.add(total, term));
  t.assign(count, count + 1);
  if (bounds)
    t.assign(bounds,
             t.applyFloat(Op::FAdd, {numbers.math.format},
                          {bounds, bound ? bound : numbers.magnitude(term)}));
}

Scalar TosaSum::finish(const TosaNumbers &out, Scalar divisor) const {
  Translator &t = numbers.t;
  auto result = [&](Scalar sum) {
    return out.convert(
        divisor ? numbers.math.apply(Op::FDiv, {sum, divisor}) : sum, numbers);
  };
  Scalar value = result(total);
  if (!bounds)
    return value;
  // One unit for each term, but fewer where the accumulator is wider.
  int64_t spare = std::max(numbers.precision() - out.precision(), 0) / 2;
  Scalar units = t.apply(Op::LShr, count, t.i64(spare)) + 2;
  return t.select(
      out.isNaN(value), value,
      out.within(value,
                 t.convert(Op::SIToF, {out.math.format}, units, out.width),
                 result(bounds)));
}

Scalar TosaScaling::apply(Translator &t, Scalar value, Scalar nudge) const {
  Scalar wide = t.sext(value, 64), places = t.sext(shift, 64);
  Scalar half = t.apply(Op::Shl, t.i64(1), places - 1), rounding = half;
  if (roundsTwice)
    rounding = half + t.select(t.slt(t.i64(31), places),
                               t.select(t.isNegative(wide), t.i64(-(1 << 30)),
                                        t.i64(1 << 30)),
                               t.i64(0));
  Scalar sum = wide * t.sext(multiplier, 64) + rounding;
  Scalar result = t.apply(Op::AShr, nudge ? sum + nudge : sum, places);
  if (mayBeProduct) {
    result = t.poisonIf(t.ult(t.i64(62), places - 1), result);
  } else {
    result =
        unlessBroken(t, t.isNegative(multiplier),
                     "TOSA requires a multiplier that is not negative", result);
    result = unlessBroken(t, t.ult(t.i64(60), places - 2),
                          "TOSA requires a shift from 2 to 62", result);
  }
  if (limitsValue)
    return unlessBroken(t, t.ule(half + half, wide + half),
                        "TOSA requires a scaled value below 2^(shift - 1)",
                        result);
  return unlessBroken(t, t.ne(t.sext(t.sext(result, 32), 64), result),
                      "TOSA requires that a scaled value fits 32 bits", result);
}

} // namespace assay
