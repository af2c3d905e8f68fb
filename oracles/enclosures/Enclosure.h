// Bounds on a value that a source may compute in several ways. A run computes
// it in one way, which gives its nominal bits. The enclosure holds those and
// the results of all the other ways.

#ifndef ASSAY_ORACLES_ENCLOSURES_ENCLOSURE_H
#define ASSAY_ORACLES_ENCLOSURES_ENCLOSURE_H

#include "oracles/enclosures/HostFloat.h"

#include <array>
#include <optional>

namespace assay::core {

struct Interval {
  /// Empty at first.
  double low = INFINITY, high = -INFINITY;
  bool hasNaN = false;

  static Interval all() { return {-INFINITY, INFINITY, true}; }
  static Interval of(double value) { return Interval().add(value); }
  Interval &add(double value) {
    hasNaN |= std::isnan(value);
    low = isBelow(value, low) ? value : low;
    high = isBelow(high, value) ? value : high;
    return *this;
  }
  Interval &add(const Interval &other) {
    hasNaN |= other.hasNaN;
    return other.hasNumbers() ? add(other.low).add(other.high) : *this;
  }
  bool hasNumbers() const { return low <= high; }
  bool isPoint() const { return hasNaN ? !hasNumbers() : !isBelow(low, high); }
  bool contains(double value) const {
    return std::isnan(value) ? hasNaN
                             : !isBelow(value, low) && !isBelow(high, value);
  }
  double magnitude() const { return std::max(-low, high); }
};

/// A sum of products that the next op may still regroup or fuse with.
struct Polynomial {
  /// Its value if all operands counted as positive.
  double magnitude = 0;
  /// No part of it is greater, however it is grouped.
  double largest = 0;
  /// How far the enclosures of its operands can move its true value.
  double inherited = 0;
  /// A power of two that divides all its terms, or zero if none is known.
  double unit = 0;
  /// How many terms it has, and how often one of them may have been rounded.
  float terms = 1, roundings = 0;
  /// The FloatFlags with which an op joins it. Zero if none does.
  uint16_t openTo = 0;
};

struct Enclosure {
  /// What `numbers` are. Integers are signed. Bits have `varying` instead.
  enum Kind : uint8_t { Bits, Integers, Floats };

  static Enclosure anything() { return {.mayBePoison = true}; }
  static Enclosure ofBits(uint64_t varying) { return {.varying = varying}; }
  static Enclosure ofFloats(Format format, Interval numbers) {
    return {.kind = Floats, .format = format, .numbers = numbers};
  }

  bool isExact() const {
    return !mayBePoison && (kind == Bits ? !varying : numbers.isPoint());
  }
  /// The bits that need not be the nominal ones.
  uint64_t varyingBits() const;

  Kind kind = Bits;
  Format format = Format::Integer;
  bool mayBePoison = false;
  uint64_t varying = UINT64_MAX;
  Interval numbers;
  Polynomial polynomial;
};

/// An operand. Of one that is wider than 64 bits, all bits vary or none does.
struct Enclosed {
  uint64_t bits = 0, unspecified = 0;
  unsigned width = 1;
  bool isPoison = false;
  /// Null if it is exact.
  const Enclosure *enclosure = nullptr;

  bool varies() const { return enclosure && !enclosure->isExact(); }
  uint64_t varyingBits() const;
  /// Whatever the kind of its enclosure is. The format must fit a double.
  Interval asFloat(Format format) const;
  /// Nothing if a double cannot hold its ends.
  std::optional<Interval> asInteger() const;
};
using EnclosedOperands = std::array<Enclosed, 3>;

/// Of a pure instruction whose nominal result is `bits`.
Enclosure enclose(const Instruction &instruction,
                  const EnclosedOperands &operands, uint64_t bits);

/// The relative error that an approximation may have: 2^-10 in f32.
double approximationError(Format format);

} // namespace assay::core

#endif // ASSAY_ORACLES_ENCLOSURES_ENCLOSURE_H
