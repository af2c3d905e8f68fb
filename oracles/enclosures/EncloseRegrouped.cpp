// Sums and products that may be regrouped or fused.
//
// However a sum of n terms is grouped, it is within (n - 1) u M of its true
// value, where u is the roundoff and M the sum of the terms' magnitudes. Each
// rounding within a term adds about u M. The nominal value is one grouping, so
// any other is within twice that of it. No grouping rounds at all if a power of
// two divides all terms, and M is less than 1 / u times as large.

#include "oracles/enclosures/EncloseFloat.h"

using namespace assay::core;

/// The greatest power of two that divides `value`.
static double unitOf(double value) {
  double magnitude = std::fabs(value);
  auto bits = std::bit_cast<uint64_t>(magnitude);
  if (bits == 0)
    return INFINITY;
  return bits << 12 ? magnitude - std::bit_cast<double>(bits & (bits - 1))
                    : magnitude;
}

/// An operand that is not taken apart.
static Polynomial leafOf(const Interval &range) {
  double magnitude = range.hasNaN ? INFINITY : std::fabs(range.magnitude());
  bool isKnown = range.low == range.high;
  return {magnitude, magnitude, isKnown ? 0 : range.high - range.low,
          isKnown ? unitOf(range.low) : 0};
}

static Polynomial sumOf(const Polynomial &a, const Polynomial &b) {
  return {a.magnitude + b.magnitude, a.largest + b.largest,
          a.inherited + b.inherited, std::min(a.unit, b.unit),
          // Beyond 2^24 a float cannot count by ones.
          a.terms + b.terms < 0x1p24F ? a.terms + b.terms : INFINITY,
          std::max(a.roundings, b.roundings)};
}

static Polynomial productOf(const Polynomial &a, const Polynomial &b) {
  bool isZero = a.magnitude == 0 || b.magnitude == 0;
  return {isZero ? 0
                 : std::max(a.magnitude * b.magnitude,
                            std::numeric_limits<double>::denorm_min()),
          std::max(a.largest, 1.0) * std::max(b.largest, 1.0),
          a.inherited * b.magnitude + b.inherited * a.magnitude,
          isZero ? INFINITY : a.unit * b.unit,
          1,
          a.terms + a.roundings + b.terms + b.roundings - 1};
}

/// The factor that stands for a divisor. It may also join other divisors.
static Polynomial reciprocalOf(const HostFloat &host, const Interval &range) {
  if (range.hasNaN || (range.low <= 0 && range.high >= 0))
    return leafOf(Interval::all());
  Polynomial factor = leafOf(Interval::of(1 / range.low).add(1 / range.high));
  factor.largest = std::max(factor.largest, range.magnitude());
  if (range.low != range.high || unitOf(range.low) != range.magnitude())
    factor.unit = 0;
  if (factor.magnitude < host.leastNormal)
    factor.inherited += host.least;
  factor.roundings = 1;
  return factor;
}

static bool neverRounds(const HostFloat &host, const Polynomial &value) {
  // A part of a product is finer than the whole by at most the other factors.
  double finest = value.roundings > 1 ? value.unit / value.largest : value.unit;
  return value.inherited == 0 && value.largest <= host.largest &&
         (value.magnitude == 0 ||
          (value.magnitude * host.roundoff < value.unit &&
           finest >= host.least));
}

/// The values of all groupings, of which `nominal` is one.
static Interval groupingsOf(const HostFloat &host, const Polynomial &value,
                            double nominal) {
  double ofSum = (value.terms - 1) * host.roundoff;
  double ofTerms = value.roundings * host.roundoff;
  ofTerms = ofTerms < 0.25 ? ofTerms / (1 - ofTerms) : std::expm1(ofTerms);
  double relative = ofSum + ofTerms + ofSum * ofTerms;
  if (!(value.largest * (1 + relative) < host.largest))
    return Interval::all();
  // A product that underflows is off by half the least float, which the other
  // factors then multiply.
  double underflow = double(value.terms) * value.roundings *
                     (value.roundings > 1 ? value.largest : 1) * host.least;
  // The last factor covers the roundings of these very lines.
  double radius =
      (value.inherited + 2 * relative * value.magnitude + 2 * underflow) *
      1.001;
  Interval range = Interval::of(host.round(nominal - radius))
                       .add(host.round(nominal + radius));
  return range.hasNaN ? Interval::all() : range;
}

Enclosure assay::core::encloseRegrouped(const Instruction &in,
                                        const EnclosedOperands &operands,
                                        double nominal) {
  const HostFloat &host = HostFloat::of(in.format);
  Op op = in.op;
  bool isSum = op == Op::FAdd || op == Op::FSub, isFused = op == Op::FFma;
  std::array<Interval, 3> ranges;
  std::array<Polynomial, 3> parts;
  bool joinsAny = false, hasInfinity = false;
  for (unsigned index = 0; index < (isFused ? 3 : 2); ++index) {
    const Enclosure *known = operands[index].enclosure;
    Interval &range = ranges[index] = operands[index].asFloat(in.format);
    if (!range.hasNumbers())
      return Enclosure::ofFloats(in.format, range);
    // Only a sum fuses with a product.
    uint16_t means = isSum || index == 2 ? Reassociate | Contract : Reassociate;
    bool joins = known && known->format == in.format &&
                 known->polynomial.openTo & in.flags & means;
    joinsAny |= joins;
    parts[index] = joins ? known->polynomial : leafOf(range);
    // An infinite term decides a sum whose other terms cannot overflow. One
    // that has itself overflowed need not do so in another grouping.
    if (isSum && range.isPoint() && std::isinf(range.low) &&
        (!joins || parts[index].largest <= host.largest)) {
      hasInfinity = true;
      parts[index] = joins ? parts[index] : leafOf(Interval::of(0));
    }
  }
  auto strictly = [&] {
    return encloseStrictly(in, ranges[0], ranges[1], ranges[2]);
  };
  bool isOnlyContract = (in.flags & AnyLoosening) == Contract;
  if (isOnlyContract && isSum && !joinsAny)
    return Enclosure::ofFloats(in.format, strictly());

  Polynomial value =
      isSum ? sumOf(parts[0], parts[1])
            : productOf(parts[0], op == Op::FDiv ? reciprocalOf(host, ranges[1])
                                                 : parts[1]);
  if (isFused)
    value = sumOf(value, parts[2]);
  value.openTo = in.flags & (op == Op::FMul ? Reassociate | Contract
                                            : uint16_t(Reassociate));
  Enclosure result = Enclosure::ofFloats(in.format, Interval::of(nominal));
  result.polynomial = value;
  if (hasInfinity) {
    if (!(value.largest < host.largest / 2))
      result.numbers = Interval::all();
  } else if (isOnlyContract && op == Op::FMul) {
    // It rounds as a strict one does, unless a sum takes it in.
    result.numbers = strictly();
  } else if (!neverRounds(host, value)) {
    result.numbers = groupingsOf(host, value, nominal);
  } else if (nominal == 0) {
    // A regrouped sum may gain or lose a term +0.
    result.numbers = op != Op::FMul && op != Op::FDiv && in.flags & Reassociate
                         ? Interval{-0.0, 0.0}
                         : strictly();
  }
  return result;
}
