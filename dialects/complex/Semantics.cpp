// The complex dialect, and the C functions that it lowers to. No description
// fixes an algorithm, so beyond sums each op is its textbook formula, give
// or take a share of the result's modulus. pow, atan2 and rsqrt have no agreed
// value at their singularities, and stay uninterpreted.

#include "dialects/arith/semantics/Integers.h"
#include "dialects/math/FloatMath.h"

using namespace mlir;

namespace assay {

using core::Op;

namespace {
/// A float register, with the arithmetic that it is under.
struct Real {
  const FloatMath *math;
  Scalar bits;

  Real with(Scalar other) const { return {math, other}; }
  Real constant(double value) const { return with(math->constant(value)); }
  Real apply(Op op) const { return with(math->apply(op, bits)); }
  Real apply(Op op, Real b) const {
    return with(math->apply(op, {bits, b.bits}));
  }
  Real libm(StringRef name) const { return with(math->libm(name, bits)); }
  Scalar isZero() const {
    return math->compare(core::Equal, bits, math->constant(0));
  }
  /// This, but `other` if the condition holds.
  Real unless(Scalar condition, Real other) const {
    return with(math->t.select(condition, other.bits, bits));
  }

  Real operator-() const { return apply(Op::FNeg); }
  Real operator+(Real b) const { return apply(Op::FAdd, b); }
  Real operator-(Real b) const { return apply(Op::FSub, b); }
  Real operator*(Real b) const { return apply(Op::FMul, b); }
  Real operator/(Real b) const { return apply(Op::FDiv, b); }
};

struct Complex {
  Real re, im;

  Scalars parts() const { return {re.bits, im.bits}; }
  Complex unless(Scalar condition, Complex other) const {
    return {re.unless(condition, other.re), im.unless(condition, other.im)};
  }
  Complex operator*(Complex b) const {
    return {re * b.re - im * b.im, im * b.re + re * b.im};
  }
  Complex operator/(Real b) const { return {re / b, im / b}; }
  Complex operator/(Complex b) const {
    return *this * (Complex{b.re, -b.im} / b.abs()) / b.abs();
  }
  /// Scaled, so that no square overflows.
  Real abs() const {
    Real x = re.apply(Op::FAbs), y = im.apply(Op::FAbs);
    Real large = x.apply(Op::FMaximum, y), small = x.apply(Op::FMinimum, y);
    Real ratio = small / large;
    return (large * (re.constant(1) + ratio * ratio).apply(Op::FSqrt))
        .unless(small.isZero(), large);
  }
  Real angle() const {
    return re.with(re.math->libm("atan2", {im.bits, re.bits}));
  }
  Complex exp() const {
    return {re.libm("exp") * im.libm("cos"), re.libm("exp") * im.libm("sin")};
  }
  Complex log() const { return {abs().libm("log"), angle()}; }
  Complex sin() const {
    return {re.libm("sin") * im.libm("cosh"), re.libm("cos") * im.libm("sinh")};
  }
  Complex cos() const {
    return {re.libm("cos") * im.libm("cosh"),
            -(re.libm("sin") * im.libm("sinh"))};
  }
  Complex tanh() const {
    Real x = re.libm("tanh"), y = im.libm("tan");
    return Complex{x, y} / Complex{re.constant(1), x * y};
  }
  Complex sqrt() const {
    Real half = re.constant(0.5);
    Real large = ((abs() + re.apply(Op::FAbs)) * half).apply(Op::FSqrt);
    Real small = (im * half / large).unless(large.isZero(), im);
    Complex leftOfAxis{small.apply(Op::FAbs),
                       re.with(re.math->copySign(large.bits, im.bits))};
    return Complex{large, small}.unless(
        re.math->compare(core::Less, re.bits, re.math->constant(0)),
        leftOfAxis);
  }
};

/// A Product is its textbook formula, fused or not, unless a pass replaces it.
enum class Precision { Exact, Product, Approximate };
} // namespace

using ComplexRule = Scalars (*)(Complex, Complex);

/// The greatest magnitude among `parts`, or NaN.
static Scalar largestPart(const FloatMath &math, ArrayRef<Scalar> parts) {
  Scalar largest;
  for (Scalar part : parts) {
    part = math.t.applyFloat(Op::FAbs, {math.format}, part);
    largest = largest ? math.t.applyFloat(Op::FMaximum, {math.format},
                                          {largest, part})
                      : part;
  }
  return largest;
}

/// Whether the square of its modulus neither overflows nor underflows. Nothing
/// says what an op does with other numbers, and lowerings differ on them.
static Scalar isOrdinaryComplex(const FloatMath &math, Complex z) {
  const llvm::fltSemantics &semantics = core::semanticsOf(math.format);
  auto root = [&](int exponent) {
    return math.constant(std::ldexp(1, exponent / 2));
  };
  Scalar size = largestPart(math, z.parts());
  return math.compare(core::Equal, size, math.constant(0)) |
         (math.compare(core::Less, size,
                       root(APFloat::semanticsMaxExponent(semantics) - 2)) &
          math.compare(core::Greater, size,
                       root(APFloat::semanticsMinExponent(semantics))));
}

/// `rule` gets the first operand, and the second one if that is complex too.
static void applyComplexRule(const FloatMath &math, Operation *op,
                             ValueRange operands, Precision precision,
                             ComplexRule rule) {
  Translator &t = math.t;
  if (precision == Precision::Product && isApproximated(t))
    precision = Precision::Approximate;
  FreedomScope freedoms(t, precision == Precision::Approximate
                               ? core::Approximate
                           : precision == Precision::Product ? core::Contract
                                                             : 0);
  Scalars parts = math.t.parts(operands);
  Complex first{{&math, parts[0]}, {&math, parts[1]}};
  Complex last{{&math, parts.end()[-2]}, {&math, parts.back()}};
  Scalars results = rule(first, last);
  if (precision == Precision::Approximate) {
    Scalar scale =
        t.select(isOrdinaryComplex(math, first) & isOrdinaryComplex(math, last),
                 largestPart(math, results), math.constant(INFINITY));
    for (Scalar &part : results)
      part = math.loosen(part, scale);
  }
  t.bind(op->getResult(0), results);
}

/// Adds the op, and the C functions `cName` and `cName`f if it lowers to them.
static void addComplexOp(SemanticsTable &table, StringRef name, StringRef cName,
                         Precision precision, ComplexRule rule) {
  table.op(("complex." + name).str(), [=](Translator &t, Operation *op) {
    applyComplexRule({t, op}, op, op->getOperands(), precision, rule);
  });
  if (cName.empty())
    return;
  LibraryRule call = [=](Translator &t, Operation *op, ValueRange arguments) {
    if (arguments.size() == 1 && isa<ComplexType>(arguments[0].getType()) &&
        op->getNumResults() == 1 &&
        t.formatOf(arguments[0].getType()) != core::Format::Integer)
      applyComplexRule({t, t.formatOf(arguments[0].getType())}, op, arguments,
                       precision, rule);
    else
      t.unsupported("a call of " + cName + " with other types");
  };
  table.library(cName, call);
  table.library((cName + "f").str(), call);
}

static Scalar areEqualComplex(Complex a, Complex b) {
  const FloatMath &math = *a.re.math;
  return math.compare(core::Equal, a.re.bits, b.re.bits) &
         math.compare(core::Equal, a.im.bits, b.im.bits);
}

static void addExactComplexOps(SemanticsTable &table) {
  auto add = [&](StringRef name, ComplexRule rule, StringRef cName = "") {
    addComplexOp(table, name, cName, Precision::Exact, rule);
  };
  add("re", [](Complex z, Complex) { return Scalars{z.re.bits}; });
  add("im", [](Complex z, Complex) { return Scalars{z.im.bits}; });
  add("neg", [](Complex z, Complex) { return Complex{-z.re, -z.im}.parts(); });
  add(
      "conj", [](Complex z, Complex) { return Complex{z.re, -z.im}.parts(); },
      "conj");
  add("add", [](Complex a, Complex b) {
    return Complex{a.re + b.re, a.im + b.im}.parts();
  });
  add("sub", [](Complex a, Complex b) {
    return Complex{a.re - b.re, a.im - b.im}.parts();
  });
  add("eq",
      [](Complex a, Complex b) { return Scalars{areEqualComplex(a, b)}; });
  add("neq",
      [](Complex a, Complex b) { return Scalars{~areEqualComplex(a, b)}; });
}

static void addApproximateComplexOps(SemanticsTable &table) {
  auto add = [&](StringRef name, ComplexRule rule, StringRef cName = "") {
    addComplexOp(table, name, cName, Precision::Approximate, rule);
  };
  addComplexOp(table, "mul", "", Precision::Product,
               [](Complex a, Complex b) { return (a * b).parts(); });
  add("div", [](Complex a, Complex b) { return (a / b).parts(); });
  add("abs", [](Complex z, Complex) { return Scalars{z.abs().bits}; }, "cabs");
  add(
      "angle", [](Complex z, Complex) { return Scalars{z.angle().bits}; },
      "carg");
  add("sign", [](Complex z, Complex) {
    return (z / z.abs()).unless(z.abs().isZero(), z).parts();
  });
  add("sqrt", [](Complex z, Complex) { return z.sqrt().parts(); }, "csqrt");
  add("exp", [](Complex z, Complex) { return z.exp().parts(); }, "cexp");
  add("expm1", [](Complex z, Complex) {
    Complex power = z.exp();
    return Complex{power.re - z.re.constant(1), power.im}.parts();
  });
  add("log", [](Complex z, Complex) { return z.log().parts(); }, "clog");
  add("log1p", [](Complex z, Complex) {
    return Complex{z.re + z.re.constant(1), z.im}.log().parts();
  });
  add("sin", [](Complex z, Complex) { return z.sin().parts(); }, "csin");
  add("cos", [](Complex z, Complex) { return z.cos().parts(); }, "ccos");
  add(
      "tan", [](Complex z, Complex) { return (z.sin() / z.cos()).parts(); },
      "ctan");
  add("tanh", [](Complex z, Complex) { return z.tanh().parts(); }, "ctanh");
}

/// The real part has the lower bits.
static void translateComplexBitcast(Translator &t, Operation *op) {
  Scalars parts = t.parts(op->getOperand(0));
  Value result = op->getResult(0);
  t.bind(result, regroupBits(parts, t.widthOf(result.getType())));
}

void addComplexSemantics(SemanticsTable &table) {
  table.op("complex.constant", [](Translator &t, Operation *op) {
    Scalars parts;
    for (auto part :
         op->getAttrOfType<ArrayAttr>("value").getAsRange<FloatAttr>())
      parts.push_back(t.constant(part.getValue().bitcastToAPInt()));
    t.bind(op->getResult(0), parts);
  });
  table.forward("complex.create");
  table.op("complex.bitcast", translateComplexBitcast);
  addExactComplexOps(table);
  addApproximateComplexOps(table);
}

} // namespace assay
