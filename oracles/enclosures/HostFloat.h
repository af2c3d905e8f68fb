// The floats of a format as the host's doubles, in which bounds are computed.

#ifndef ASSAY_ORACLES_ENCLOSURES_HOSTFLOAT_H
#define ASSAY_ORACLES_ENCLOSURES_HOSTFLOAT_H

#include "oracles/ir/Instruction.h"

#include <bit>
#include <cmath>

namespace assay::core {

struct HostFloat {
  static const HostFloat &of(Format format);

  double read(uint64_t bits) const {
    if (format == formatF32)
      return std::bit_cast<float>(static_cast<uint32_t>(bits));
    return format == formatF64 ? std::bit_cast<double>(bits) : readSlowly(bits);
  }
  /// Of the nearest float of the format.
  uint64_t bitsOf(double value) const {
    if (format == formatF32)
      return std::bit_cast<uint32_t>(static_cast<float>(value));
    return format == formatF64 ? std::bit_cast<uint64_t>(value)
                               : bitsSlowly(value);
  }
  double round(double value) const { return read(bitsOf(value)); }

  Format format = Format::Integer;
  /// A double holds all its values, among which are a zero and a NaN. The rest
  /// is of no use otherwise.
  bool fits = false;
  int precision = 0;
  /// The greatest relative error of one rounding.
  double roundoff = 0;
  double largest = 0, leastNormal = 0, least = 0;

private:
  double readSlowly(uint64_t bits) const;
  uint64_t bitsSlowly(double value) const;
};

/// The order of numbers, in which -0 is below +0.
inline bool isBelow(double a, double b) {
  return a < b || (a == b && std::signbit(a) && !std::signbit(b));
}

} // namespace assay::core

#endif // ASSAY_ORACLES_ENCLOSURES_HOSTFLOAT_H
