// The `llvm` dialect's intrinsics on floats.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/semantics/Types.h"
#include "dialects/math/FloatMath.h"
#include "oracles/ir/Libm.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;

/// Whether `a` is in one of the llvm::FPClassTest classes of `op`.
static Scalar testFloatClass(Translator &t, Operation *op, Scalar a) {
  core::Format format = t.formatOf(op->getOperand(0).getType());
  const llvm::fltSemantics &semantics = core::semanticsOf(format);
  uint32_t classes = cast<LLVM::IsFPClass>(op).getBit();
  Scalar magnitude = t.applyFloat(core::Op::FAbs, {format}, a);
  auto is = [&](unsigned orderings, const APFloat &bound) {
    return t.compareFloats(format, orderings, magnitude,
                           t.constant(bound.bitcastToAPInt()));
  };
  APFloat zero = APFloat::getZero(semantics), inf = APFloat::getInf(semantics);
  APFloat normal = APFloat::getSmallestNormalized(semantics);
  auto has = [&](llvm::FPClassTest test) { return t.boolean(classes & test); };
  // The bits of a computed NaN are unspecified, so ask only for those that
  // count.
  auto either = [&](Scalar bit, llvm::FPClassTest set,
                    llvm::FPClassTest clear) {
    return !(classes & set) == !(classes & clear)
               ? has(set)
               : t.select(bit, has(set), has(clear));
  };
  Scalar sign = t.isNegative(a);
  Scalar quiet = t.extract(a, APFloat::semanticsPrecision(semantics) - 2, 1);
  Scalar result = either(sign, llvm::fcNegNormal, llvm::fcPosNormal);
  result = t.select(is(core::Less, normal),
                    either(sign, llvm::fcNegSubnormal, llvm::fcPosSubnormal),
                    result);
  result = t.select(is(core::Equal, zero),
                    either(sign, llvm::fcNegZero, llvm::fcPosZero), result);
  result = t.select(is(core::Equal, inf),
                    either(sign, llvm::fcNegInf, llvm::fcPosInf), result);
  return t.select(is(core::Unordered, zero),
                  either(quiet, llvm::fcQNan, llvm::fcSNan), result);
}

static llvm::RoundingMode constrainedRoundingOf(Operation *op) {
  auto mode = op->getAttrOfType<LLVM::RoundingModeAttr>("roundingmode");
  // The dialect numbers the modes as LLVM does, and no op changes the dynamic
  // one.
  return !mode || mode.getValue() == LLVM::RoundingMode::Dynamic
             ? llvm::RoundingMode::NearestTiesToEven
             : static_cast<llvm::RoundingMode>(mode.getValue());
}

static void addFloatConversions(SemanticsTable &table) {
  using Rounding = llvm::RoundingMode;
  for (StringRef name : {"llvm.intr.experimental.constrained.fptrunc",
                         "llvm.intr.experimental.constrained.fpext"})
    table.unary(name, [](Translator &t, Operation *op, Scalar a) {
      return convertFloat(t, {t.formatOf(op->getOperand(0).getType())},
                          t.formatOf(op->getResult(0).getType()), a,
                          constrainedRoundingOf(op));
    });
  for (auto [name, mode] :
       {std::pair{"llvm.intr.lround", Rounding::NearestTiesToAway},
        {"llvm.intr.llround", Rounding::NearestTiesToAway},
        {"llvm.intr.lrint", Rounding::NearestTiesToEven},
        {"llvm.intr.llrint", Rounding::NearestTiesToEven}})
    table.unary(name, [mode](Translator &t, Operation *op, Scalar a) {
      core::FloatMode from{t.formatOf(op->getOperand(0).getType())};
      Scalar whole = t.applyFloat(core::Op::FRound, from, a, uint64_t(mode));
      // What does not fit is unspecified.
      return t.apply(core::Op::Freeze,
                     t.convert(core::Op::FToSI, from, whole,
                               t.widthOf(op->getResult(0).getType())));
    });
}

/// The saturating conversions have no op of their own.
static void translateNamedIntrinsic(Translator &t, LLVM::CallIntrinsicOp op) {
  StringRef name = op.getIntrin();
  bool isSigned = name.starts_with("llvm.fptosi.sat");
  if ((!isSigned && !name.starts_with("llvm.fptoui.sat")) ||
      op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      !op->getOperand(0).getType().isFloat() ||
      !op->getResult(0).getType().isInteger())
    return t.unsupported("the intrinsic " + name);
  core::Format format = t.formatOf(op->getOperand(0).getType());
  unsigned width = t.widthOf(op->getResult(0).getType());
  Scalar x = t.scalar(op->getOperand(0));
  Scalar result = t.convert(isSigned ? core::Op::FToSI : core::Op::FToUI,
                            {format}, x, width);
  auto unless = [&](unsigned orderings, double bound, const APInt &value) {
    result = t.select(
        t.compareFloats(format, orderings, x, t.floatConstant(format, bound)),
        t.constant(value), result);
  };
  double end = std::ldexp(1, width - isSigned);
  unless(core::Greater | core::Equal, end,
         isSigned ? APInt::getSignedMaxValue(width)
                  : APInt::getMaxValue(width));
  unless(core::Less | core::Equal, isSigned ? -end : 0,
         isSigned ? APInt::getSignedMinValue(width) : APInt::getZero(width));
  unless(core::Unordered, 0, APInt::getZero(width));
  t.bind(op->getResult(0), result);
}

void llvmir::addFloatIntrinsics(SemanticsTable &table) {
  using core::Op;
  using Rounding = llvm::RoundingMode;
  auto named = [](StringRef name) { return ("llvm.intr." + name).str(); };
  for (auto [name, kind] : {std::pair{"fabs", Op::FAbs},
                            {"sqrt", Op::FSqrt},
                            {"fma", Op::FFma},
                            {"minnum", Op::FMinNum},
                            {"maxnum", Op::FMaxNum},
                            {"minimum", Op::FMinimum},
                            {"maximum", Op::FMaximum}})
    addFloatOp(table, named(name), kind);
  addFloatOp(table, "llvm.intr.fmuladd", Op::FFma, 0,
             arith::FastMathFlags::contract);
  for (auto [name, mode] : {std::pair{"ceil", Rounding::TowardPositive},
                            {"floor", Rounding::TowardNegative},
                            {"trunc", Rounding::TowardZero},
                            {"round", Rounding::NearestTiesToAway},
                            {"roundeven", Rounding::NearestTiesToEven},
                            {"rint", Rounding::NearestTiesToEven},
                            {"nearbyint", Rounding::NearestTiesToEven}})
    addFloatOp(table, named(name), Op::FRound, static_cast<uint64_t>(mode));
  for (StringRef name :
       {"exp", "exp2", "log", "log2", "log10", "pow", "sin", "cos", "tan",
        "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh"})
    addFloatOp(table, named(name), Op::FLibm, *core::findLibmFunction(name));

  table.op<LLVM::SincosOp>([](Translator &t, LLVM::SincosOp op) {
    Scalars results;
    for (StringRef name : {"sin", "cos"})
      for (Scalar lane : t.parts(op.getVal()))
        results.push_back(FloatMath(t, op).libm(name, lane));
    t.bind(op, results);
  });
  table.binary("llvm.intr.copysign",
               [](Translator &t, Operation *op, Scalar a, Scalar b) {
                 return FloatMath(t, op).copySign(a, b);
               });
  table.binary("llvm.intr.powi",
               [](Translator &t, Operation *op, Scalar base, Scalar exponent) {
                 return FloatMath(t, op).integerPower(base, exponent);
               });
  table.unary("llvm.intr.is.fpclass", testFloatClass);
  addFloatConversions(table);
  table.op<LLVM::CallIntrinsicOp>(translateNamedIntrinsic);
}
