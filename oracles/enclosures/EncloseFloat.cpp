// What strict and approximate float ops make of enclosures. Rounding is
// monotonic, so an op has its extremes at a few points of its operands.

#include "oracles/enclosures/EncloseFloat.h"

#include "oracles/ir/Evaluate.h"
#include "oracles/ir/Libm.h"

#include "llvm/ADT/SmallVector.h"

using namespace assay::core;

double assay::core::approximationError(Format format) {
  return std::ldexp(1, -(2 * HostFloat::of(format).precision + 2) / 5);
}

/// The ends, and the points between at which some op turns, jumps or ends.
static llvm::SmallVector<double, 7> turningPoints(const Interval &range,
                                                  Op op) {
  llvm::SmallVector<double, 7> points;
  if (range.hasNaN)
    points.push_back(NAN);
  if (range.hasNumbers())
    points.push_back(range.low);
  if (!isBelow(range.low, range.high))
    return points;
  points.push_back(range.high);
  for (double inner : {-0.0, 0.0, -1.0, 1.0})
    if (range.contains(inner) && (inner == 0 || op == Op::FLibm))
      points.push_back(inner);
  return points;
}

/// The result of a strict op, as the interpreter computes it.
static double computeAt(const Instruction &in, const HostFloat &host, double x,
                        double y, double z) {
  // A double has bits enough that rounding twice does no harm.
  switch (in.op) {
  case Op::FAdd:
    return host.round(x + y);
  case Op::FSub:
    return host.round(x - y);
  case Op::FMul:
    return host.round(x * y);
  case Op::FDiv:
    return host.round(x / y);
  case Op::FSqrt:
    return host.round(std::sqrt(x));
  case Op::FLibm:
    return host.round(libmFunctions()[in.imm].onDouble(x, y));
  case Op::FNeg:
    return -x;
  case Op::FAbs:
    return std::fabs(x);
  default:
    break;
  }
  auto valueOf = [&](double number) {
    return Value(llvm::APInt(in.operandWidth, host.bitsOf(number)));
  };
  return HostFloat::of(resultFormatOf(in))
      .read(evaluateFloat(in, valueOf(x), valueOf(y), valueOf(z))
                .bits.getZExtValue());
}

/// `range`, with each end moved outwards by `relative` and `absolute`.
static Interval widened(Interval range, double relative, double absolute) {
  auto margin = [&](double end) {
    return std::isinf(end) ? 0 : std::fabs(end) * relative + absolute;
  };
  if (!range.hasNumbers())
    return range;
  double up = margin(range.high);
  range.low -= margin(range.low);
  range.high = up == 0 ? range.high : range.high + up;
  return range;
}

static Interval roundedTo(const HostFloat &host, const Interval &range) {
  if (!range.hasNumbers())
    return range;
  Interval result =
      Interval::of(host.round(range.low)).add(host.round(range.high));
  // A format without infinities overflows to NaN.
  if (result.hasNaN)
    return Interval::all();
  result.hasNaN = range.hasNaN;
  return result;
}

/// Adds to `result` what a library function gives between its turning points.
static void addLibmExtremes(const Instruction &in, const Interval &a,
                            const Interval &b, Interval &result) {
  const HostFloat &host = HostFloat::of(in.format);
  llvm::StringRef name = libmFunctions()[in.imm].name;
  double span = a.hasNumbers() && a.low != a.high ? a.high - a.low : 0;
  if (span > 0 && (name == "sin" || name == "cos")) {
    // Their curvature is at most 1.
    result = span > 1 ? result.add(-1).add(1) : widened(result, 0, span * span);
  } else if (span > 0 && name == "tan") {
    if (span > 1 || std::tan(a.low) > std::tan(a.high))
      result.add(-INFINITY).add(INFINITY);
  } else if (name == "pow" && std::signbit(a.low) && b.low < b.high) {
    result = Interval::all();
  }
  // The library is not quite monotonic, and not the same in float and double.
  bool isPositive = !std::signbit(result.low);
  result = widened(result, 8 * host.roundoff, host.least);
  result.low = isPositive ? std::max(result.low, 0.0) : result.low;
  result = roundedTo(host, result);
}

Interval assay::core::encloseStrictly(const Instruction &in, const Interval &a,
                                      const Interval &b, const Interval &c) {
  const HostFloat &host = HostFloat::of(in.format);
  if (in.op == Op::FRem)
    return Interval::all();
  auto pointsOf = [&](Reg reg, const Interval &range) {
    return turningPoints(reg ? range : Interval::of(0), in.op);
  };
  Interval result;
  bool overflowsToNaN = false;
  for (double x : turningPoints(a, in.op))
    for (double y : pointsOf(in.b, b))
      for (double z : pointsOf(in.c, c)) {
        double value = computeAt(in, host, x, y, z);
        overflowsToNaN |= std::isnan(value) && !std::isnan(x + y + z);
        result.add(value);
      }
  // Beside such a point, as beside 0 * inf, the result may be anything.
  if (overflowsToNaN && in.op != Op::FSqrt && in.op != Op::FLibm &&
      !(a.isPoint() && (!in.b || b.isPoint()) && (!in.c || c.isPoint())))
    return Interval::all();
  if (in.op == Op::FLibm)
    addLibmExtremes(in, a, b, result);
  bool choosesZero = (in.op == Op::FMinNum || in.op == Op::FMaxNum) &&
                     ((a.contains(0.0) && b.contains(-0.0)) ||
                      (a.contains(-0.0) && b.contains(0.0)));
  return choosesZero ? result.add(0.0).add(-0.0) : result;
}

/// Whether an approximation has to be good for all these operands.
static bool isOrdinary(const HostFloat &host, const Interval &range) {
  if (!range.hasNumbers())
    return true;
  double magnitude = range.magnitude();
  return magnitude <= std::min(0x1p30, std::sqrt(host.largest)) &&
         (magnitude == 0 || magnitude >= host.leastNormal);
}

/// Whether the usual formulas for a function subtract numbers near 1.
static bool hasAbsoluteError(const Instruction &in) {
  return in.op == Op::FLibm &&
         !llvm::is_contained({"cbrt", "cosh", "exp", "exp2", "hypot", "pow"},
                             libmFunctions()[in.imm].name);
}

/// An approximate FDiv, FSqrt or FLibm.
static Interval encloseApproximation(const Instruction &in, const Interval &a,
                                     const Interval &b) {
  const HostFloat &host = HostFloat::of(in.format);
  Interval result = encloseStrictly(in, a, b);
  if (!isOrdinary(host, a) || (in.b && !isOrdinary(host, b)))
    return result.add(-INFINITY).add(INFINITY);
  if (!result.hasNumbers())
    return result;

  // It may also be right for operands that are a little off.
  auto nudged = [&](const Interval &range) {
    return widened(range, 8 * host.roundoff, 0);
  };
  Interval nearby =
      encloseStrictly(in, nudged(a), std::signbit(a.low) ? b : nudged(b));
  nearby.hasNaN = false;
  result.add(nearby);

  bool isAbsolute = hasAbsoluteError(in);
  bool isPositive = !isAbsolute && !std::signbit(result.low);
  double error = approximationError(in.format), huge = host.largest / 4;
  result = widened(result, error, isAbsolute ? error : 2 * host.leastNormal);
  result.low = isPositive ? std::max(result.low, 0.0) : result.low;
  if (result.high >= huge)
    result.add(huge).add(INFINITY);
  if (result.low <= -huge)
    result.add(-huge).add(-INFINITY);
  return roundedTo(host, result);
}

static Enclosure encloseComparison(const Instruction &in, const Interval &a,
                                   const Interval &b) {
  unsigned possible = a.hasNaN || b.hasNaN ? Unordered : 0;
  if (a.hasNumbers() && b.hasNumbers())
    possible |= (a.low < b.high ? Less : 0) | (a.high > b.low ? Greater : 0) |
                (a.low <= b.high && b.low <= a.high ? Equal : 0);
  return Enclosure::ofBits((possible & in.imm) && (possible & ~in.imm));
}

static Enclosure encloseTruncation(const Instruction &in, const Interval &a) {
  Interval whole{std::trunc(a.low) + 0.0, std::trunc(a.high) + 0.0};
  double half = std::ldexp(1, static_cast<int>(std::min(in.width, 65U)) - 1);
  bool isSigned = in.op == Op::FToSI;
  if (a.hasNaN || whole.low < (isSigned ? -half : 0) ||
      whole.high >= (isSigned ? half : 2 * half))
    return Enclosure::anything();
  if (whole.isPoint())
    return Enclosure::ofBits(0);
  if (whole.low >= half)
    whole = {whole.low - 2 * half, whole.high - 2 * half};
  if (whole.high >= half || whole.magnitude() >= 0x1p52 || in.width > 64)
    return Enclosure::ofBits(UINT64_MAX);
  return {.kind = Enclosure::Integers, .numbers = whole};
}

static Interval floatsOfIntegers(const Instruction &in, const Enclosed &a) {
  std::optional<Interval> whole = a.asInteger();
  if (!whole || (in.op == Op::UIToF && whole->low < 0)) {
    double bound = std::ldexp(1, static_cast<int>(a.width));
    whole = {in.op == Op::UIToF ? 0 : -bound, bound};
  }
  return roundedTo(HostFloat::of(in.format), *whole);
}

/// The ops from floats to a float, but for those that encloseRegrouped takes.
static Interval floatsOfFloats(const Instruction &in,
                               const EnclosedOperands &operands) {
  const HostFloat &host = HostFloat::of(in.format);
  auto read = [&](Reg reg, const Enclosed &operand) {
    return reg ? operand.asFloat(in.format) : Interval::of(0);
  };
  Interval a = read(in.a, operands[0]), b = read(in.b, operands[1]);
  if (in.op == Op::FLoosen)
    return roundedTo(host,
                     widened(a, 0,
                             approximationError(in.format) * b.magnitude() +
                                 host.leastNormal));
  if (in.flags & (Approximate | Reassociate) && in.op != Op::FConvert)
    return encloseApproximation(in, a, b);
  Interval result = encloseStrictly(in, a, b, read(in.c, operands[2]));
  if (!(in.flags & AnyLoosening))
    return result;
  // A conversion may cancel with its inverse, and a root fuse with a quotient.
  return in.op == Op::FConvert
             ? result.add(a)
             : roundedTo(host, widened(result, 4 * host.roundoff, 0));
}

Enclosure assay::core::encloseFloat(const Instruction &in,
                                    const EnclosedOperands &operands,
                                    uint64_t bits) {
  const auto &[a, b, c] = operands;
  Op op = in.op;
  Format format = resultFormatOf(in);
  const HostFloat &host = HostFloat::of(format);
  bool isFree = in.flags & AnyLoosening;
  if (op == Op::FNeg && a.enclosure && a.enclosure->polynomial.openTo &&
      a.enclosure->format == format) {
    Enclosure negated = *a.enclosure;
    negated.numbers = encloseStrictly(in, negated.numbers, {});
    return negated;
  }
  if (!isFree && !a.varies() && !b.varies() && !c.varies())
    return Enclosure::ofBits(0);
  if (!host.fits || !HostFloat::of(in.format).fits)
    return Enclosure::anything();
  if (op == Op::FCompare)
    return encloseComparison(in, a.asFloat(format), b.asFloat(format));
  if (op == Op::FToSI || op == Op::FToUI)
    return encloseTruncation(in, a.asFloat(format));

  if (op == Op::FLoosen && (b.asFloat(format).hasNaN ||
                            b.asFloat(format).magnitude() > host.largest / 4))
    return Enclosure::anything();

  double nominal = host.read(bits);
  bool isRegrouped =
      isFree && op <= Op::FFma && !(op == Op::FDiv && in.flags & Approximate);
  Enclosure result =
      isRegrouped
          ? encloseRegrouped(in, operands, nominal)
          : Enclosure::ofFloats(format, op == Op::SIToF || op == Op::UIToF
                                            ? floatsOfIntegers(in, a)
                                            : floatsOfFloats(in, operands));
  Interval &numbers = result.numbers.add(nominal);
  if (in.flags & NoSignedZeros && numbers.low <= 0 && numbers.high >= 0)
    numbers.add(0.0).add(-0.0);
  return result;
}
