#include "oracles/interpreter/FloatComparison.h"

#include "oracles/ir/Evaluate.h"

using namespace assay::core;
using llvm::APInt;

Fit ElementComparer::fitOfBits(const Value &own, const Value &theirs) const {
  Format format = expected.format;
  APInt differing = (own.bits ^ theirs.bits) & ~own.unspecified;
  if (differing.isZero() &&
      (format == Format::Integer || !isKnownNaN(own, format) ||
       isKnownNaN(theirs, format)))
    return Fit::Allowed;
  // A target may add +0 to a value that the source only passes on, as where a
  // sum is empty. An untyped byte may be the top one of a float.
  bool mayHaveAdded =
      source.mayReassociate && (theirs.marks | target.control) & Loose;
  if (format == Format::Integer)
    return mayHaveAdded && differing.getBitWidth() == 8 &&
                   differing.isSignMask()
               ? ((own.bits & ~differing).isZero() ? Fit::Allowed : Fit::Wrong)
               : Fit::Wrong;
  if (isKnownNaN(own, format))
    return isKnownNaN(theirs, format) &&
                   (!differing.isSignBitSet() || source.mayChangeNaNs())
               ? Fit::Allowed
               : Fit::Wrong;
  llvm::APFloat number(semanticsOf(format), own.bits);
  if (!mayHaveAdded || !differing.isSignMask())
    return Fit::Wrong;
  return number.isZero()       ? Fit::Allowed
         : number.isInfinity() ? Fit::Unknown
                               : Fit::Wrong;
}

/// Whether lying within `enclosure` is any evidence of being right.
bool ElementComparer::isNarrow(const Enclosure &enclosure) {
  const Interval &numbers = enclosure.numbers;
  if (enclosure.kind == Enclosure::Bits)
    return enclosure.varying == 0x80;
  if (numbers.hasNaN)
    return false;
  double span = numbers.high - numbers.low;
  double least = enclosure.kind == Enclosure::Integers
                     ? 1
                     : 16 * HostFloat::of(enclosure.format).least;
  if (std::isfinite(span) && span <= std::max(least, numbers.magnitude() / 4))
    return true;
  // An element that cancels to nearly nothing is measured by its neighbours.
  const HostFloat &host = HostFloat::of(expected.format);
  if (!scale) {
    scale = 0;
    for (uint64_t index = 0; host.fits && index < expected.count; ++index) {
      double magnitude = std::fabs(
          host.read(source.trace.element(expected, index).bits.getZExtValue()));
      if (std::isfinite(magnitude))
        scale = std::max(*scale, magnitude);
    }
  }
  return span <= *scale / 16;
}

/// Judges the whole value that the source wrote over this byte of the entry.
Fit ElementComparer::fitOfByte(uint64_t offset) {
  const Trace &trace = source.trace;
  uint64_t start = expected.start + offset;
  unsigned width = 8;
  const Shadow::Cell *cell = trace.shadow.cellAt(start, trace.byteMarks());
  if (cell)
    std::tie(start, width) = std::tie(cell->start, cell->width);
  FloatNote note = trace.shadow.read(start, width, trace.byteMarks());
  const Enclosure &enclosure = std::get<Enclosure>(note);
  if (enclosure.mayBePoison)
    return Fit::Unknown;

  Value own = trace.valueAt(start, width);
  Value theirs =
      target.trace.valueAt(start - expected.start + actual.start, width);
  if (theirs.isPoison())
    return Fit::Wrong;
  if (width > 64)
    return enclosure.isExact() ? Fit::Wrong : Fit::Unknown;
  uint64_t bits = theirs.bits.getZExtValue();
  uint64_t differing =
      ((own.bits ^ theirs.bits) & ~own.unspecified).getZExtValue();
  bool isWithin = !(differing & ~enclosure.varying);
  if (enclosure.kind == Enclosure::Floats)
    isWithin =
        enclosure.numbers.contains(HostFloat::of(enclosure.format).read(bits));
  else if (enclosure.kind == Enclosure::Integers)
    isWithin = enclosure.numbers.contains(
        static_cast<double>(theirs.bits.getSExtValue()));
  return !isWithin                                    ? Fit::Wrong
         : enclosure.isExact() || isNarrow(enclosure) ? Fit::Allowed
                                                      : Fit::Unknown;
}

Fit ElementComparer::fitOf(uint64_t index, const Value &own,
                           const Value &theirs) {
  Fit plain = theirs.isPoison() ? Fit::Wrong : fitOfBits(own, theirs);
  if (plain != Fit::Wrong || !(own.marks & Loose))
    return plain;
  if (!source.trace.hasEnclosures)
    return Fit::Unknown;

  uint64_t first = index * elementBytes(expected.width);
  APInt differing = (own.bits ^ theirs.bits) & ~own.unspecified;
  // What is wrong with poison or a NaN need not lie in the specified bits.
  if (differing.isZero() || theirs.isPoison())
    differing.setAllBits();
  Fit worst = Fit::Allowed;
  for (unsigned low = 0; low < expected.width; low += 8) {
    if (!differing.extractBitsAsZExtValue(std::min(8U, expected.width - low),
                                          low))
      continue;
    uint64_t offset = first + low / 8;
    bool isLoose = source.trace.byteMarks()[expected.start + offset] & Loose;
    worst = std::max(worst, isLoose ? fitOfByte(offset) : Fit::Wrong);
  }
  return worst;
}

std::optional<Interval> ElementComparer::enclosureAt(uint64_t index) const {
  const Trace &trace = source.trace;
  if (!trace.hasEnclosures)
    return std::nullopt;
  FloatNote note =
      trace.shadow.read(expected.start + index * elementBytes(expected.width),
                        expected.width, trace.byteMarks());
  const Enclosure &enclosure = std::get<Enclosure>(note);
  if (enclosure.kind != Enclosure::Floats ||
      enclosure.format != expected.format ||
      !(enclosure.numbers.low < enclosure.numbers.high))
    return std::nullopt;
  return enclosure.numbers;
}
