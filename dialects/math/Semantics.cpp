// The math dialect, and the functions of the C library that it lowers to.

#include "dialects/math/Dialect.h"
#include "dialects/math/FloatMath.h"

#include "oracles/ir/Libm.h"

using namespace mlir;

namespace assay {

using core::Op;

Scalar FloatMath::libm(StringRef name, ArrayRef<Scalar> operands) const {
  return apply(Op::FLibm, operands, *core::findLibmFunction(name));
}

Scalar FloatMath::copySign(Scalar magnitude, Scalar sign) const {
  Scalar signBit = t.constant(APInt::getSignMask(sign.width));
  Scalar result = apply(Op::FAbs, magnitude) | (sign & signBit);
  // With `nsz`, a zero in either operand may have any sign.
  if (bitEnumContainsAny(flags, arith::FastMathFlags::nsz))
    result = t.select(compare(core::Equal, sign, constant(0)) |
                          compare(core::Equal, magnitude, constant(0)),
                      result ^ (t.unspecified(sign.width) & signBit), result);
  return poisonUnlessPromised(t, format, flags, sign, result);
}

/// `base` to the power of the unsigned `exponent`. The loop is as long for
/// every exponent, so that the solver need not bound it.
static Scalar powerBySquaring(core::Emitter &e, Scalar one, Scalar base,
                              Scalar exponent,
                              function_ref<Scalar(Scalar, Scalar)> multiply) {
  const APInt *known = e.constantOf(exponent);
  Scalar steps = e.i64(known ? known->getActiveBits() : exponent.width);
  Scalar result = e.copy(one), square = e.copy(base), bits = e.copy(exponent);
  e.loop(steps, [&](Scalar) {
    e.assign(result,
             e.select(e.extract(bits, 0, 1), multiply(result, square), result));
    e.assign(square, multiply(square, square));
    e.assign(bits, e.apply(Op::LShr, bits, e.constant(bits.width, 1)));
  });
  return result;
}

static Scalar magnitudeOf(core::Emitter &e, Scalar a) {
  return e.select(e.isNegative(a), e.constant(a.width, 0) - a, a);
}

Scalar FloatMath::integerPower(Scalar base, Scalar exponent) const {
  FreedomScope anyOrder(t, core::Reassociate | core::Reciprocal);
  Scalar power = powerBySquaring(
      t, constant(1), base, magnitudeOf(t, exponent),
      [&](Scalar a, Scalar b) { return apply(Op::FMul, {a, b}); });
  power = t.select(t.isNegative(exponent),
                   apply(Op::FDiv, {constant(1), power}), power);
  return isApproximated(t)
             ? loosen(power, t.applyFloat(Op::FAbs, {format}, power))
             : power;
}

static Scalar translateIntegerPower(Translator &t, Operation *, Scalar base,
                                    Scalar exponent) {
  Scalar one = t.constant(base.width, 1);
  Scalar isReciprocal = t.isNegative(exponent);
  // A pass may put any value in the place of the source's poison.
  auto may = [&](Scalar holds) {
    return t.select(t.isDefinite(holds), holds, t.boolean(t.module.isStrict()));
  };
  t.undefinedIf(may(isReciprocal) & may(t.isZero(base)), "division by zero");
  // Only 1 and -1 have a reciprocal other than 0, and it is themselves.
  Scalar power = powerBySquaring(t, one, base, magnitudeOf(t, exponent),
                                 [](Scalar a, Scalar b) { return a * b; });
  return t.select(isReciprocal & t.ne(magnitudeOf(t, base), one),
                  t.constant(base.width, 0), power);
}

using FloatRule = std::function<Scalar(const FloatMath &, ArrayRef<Scalar>)>;

static void addFloatRule(SemanticsTable &table, StringRef name,
                         const FloatRule &rule) {
  table.elementwise(
      name, [rule](Translator &t, Operation *op, ArrayRef<Scalar> operands) {
        return Scalars{rule(FloatMath(t, op), operands)};
      });
}

/// The C functions `name` on doubles and `name`f on floats.
static void addCFunction(SemanticsTable &table, StringRef name, unsigned arity,
                         const FloatRule &rule) {
  for (unsigned width : {32, 64}) {
    std::string spelling = (name + (width == 32 ? "f" : "")).str();
    table.library(
        spelling, [=](Translator &t, Operation *call, ValueRange arguments) {
          auto fits = [&](Type type) {
            return width == 32 ? type.isF32() : type.isF64();
          };
          if (arguments.size() != arity || call->getNumResults() != 1 ||
              !llvm::all_of(arguments.getTypes(), fits) ||
              !fits(call->getResult(0).getType()))
            return t.unsupported("a call of " + spelling + " with other types");
          FloatMath math(t, width == 32 ? core::formatF32 : core::formatF64,
                         fastMathOf(call));
          t.bind(call->getResult(0), rule(math, t.parts(arguments)));
        });
  }
}

static FloatRule coreFloatRule(Op op, uint64_t imm = 0) {
  return [=](const FloatMath &math, ArrayRef<Scalar> operands) {
    return math.apply(op, operands, imm);
  };
}

static void addFloatFunctions(SemanticsTable &table) {
  auto add = [&](StringRef opName, StringRef cName, unsigned arity,
                 const FloatRule &rule) {
    addFloatRule(table, ("math." + opName).str(), rule);
    addCFunction(table, cName, arity, rule);
  };
  for (StringRef name :
       {"acos", "acosh", "asin",  "asinh", "atan", "atan2", "atanh", "cbrt",
        "cos",  "cosh",  "erf",   "erfc",  "exp",  "exp2",  "expm1", "log",
        "log2", "log10", "log1p", "pow",   "sin",  "sinh",  "tan",   "tanh"}) {
    unsigned index = *core::findLibmFunction(name);
    add(name == "pow" ? "powf" : name, name, core::libmFunctions()[index].arity,
        coreFloatRule(Op::FLibm, index));
  }
  using Mode = llvm::RoundingMode;
  for (auto [name, mode] : {std::pair{"ceil", Mode::TowardPositive},
                            {"floor", Mode::TowardNegative},
                            {"round", Mode::NearestTiesToAway},
                            {"roundeven", Mode::NearestTiesToEven},
                            {"trunc", Mode::TowardZero}})
    add(name, name, 1, coreFloatRule(Op::FRound, static_cast<uint64_t>(mode)));
  add("absf", "fabs", 1, coreFloatRule(Op::FAbs));
  add("sqrt", "sqrt", 1, coreFloatRule(Op::FSqrt));
  add("fma", "fma", 3, coreFloatRule(Op::FFma));
  add("rsqrt", "rsqrt", 1, [](const FloatMath &math, ArrayRef<Scalar> x) {
    return math.apply(Op::FDiv, {math.constant(1), math.apply(Op::FSqrt, x)});
  });
  add("copysign", "copysign", 2, [](const FloatMath &math, ArrayRef<Scalar> x) {
    return math.copySign(x[0], x[1]);
  });
  addCFunction(table, "fmod", 2, coreFloatRule(Op::FRem));
  addCFunction(table, "fmin", 2, coreFloatRule(Op::FMinNum));
  addCFunction(table, "fmax", 2, coreFloatRule(Op::FMaxNum));

  addFloatRule(table, "math.fpowi",
               [](const FloatMath &math, ArrayRef<Scalar> x) {
                 return math.integerPower(x[0], x[1]);
               });
  addFloatRule(
      table, "math.clampf", [](const FloatMath &math, ArrayRef<Scalar> x) {
        return math.apply(Op::FMaximum,
                          {math.apply(Op::FMinimum, {x[0], x[1]}), x[2]});
      });
  table.elementwise("math.sincos",
                    [](Translator &t, Operation *op, ArrayRef<Scalar> x) {
                      FloatMath math(t, op);
                      return Scalars{math.libm("sin", x), math.libm("cos", x)};
                    });
}

static void addFloatClasses(SemanticsTable &table) {
  // Each asks how the magnitude is ordered against infinity.
  auto add = [&](StringRef name, unsigned orderings, bool mustBeNormal) {
    addFloatRule(table, name, [=](const FloatMath &math, ArrayRef<Scalar> x) {
      Translator &t = math.t;
      const llvm::fltSemantics &semantics = core::semanticsOf(math.format);
      if (!APFloat::semanticsHasInf(semantics))
        t.unsupported(name + " on a type without infinities");
      Scalar magnitude = t.applyFloat(Op::FAbs, {math.format}, x);
      Scalar result =
          math.compare(orderings, magnitude, math.constant(INFINITY));
      Scalar leastNormal = t.constant(
          APFloat::getSmallestNormalized(semantics).bitcastToAPInt());
      if (mustBeNormal)
        result = result & math.compare(core::Greater | core::Equal, magnitude,
                                       leastNormal);
      return poisonUnlessPromised(t, math.format, math.flags, x[0], result);
    });
  };
  add("math.isfinite", core::Less, false);
  add("math.isinf", core::Equal, false);
  add("math.isnan", core::Unordered, false);
  add("math.isnormal", core::Less, true);
}

void addMathSemantics(SemanticsTable &table) {
  addFloatFunctions(table);
  addFloatClasses(table);
  table.unary("math.absi", [](Translator &t, Operation *, Scalar a) {
    return magnitudeOf(t, a);
  });
  for (auto [name, count] : {std::pair{"math.ctlz", Op::LeadingZeros},
                             {"math.cttz", Op::TrailingZeros},
                             {"math.ctpop", Op::PopCount}})
    table.unary(name, [count](Translator &t, Operation *, Scalar a) {
      return t.apply(count, a);
    });
  table.binary("math.ipowi", translateIntegerPower);
}

} // namespace assay
