#include "oracles/enclosures/HostFloat.h"

#include "oracles/ir/Evaluate.h"

#include <array>

using namespace assay::core;
using llvm::APFloat;

static HostFloat describeFormat(Format format) {
  HostFloat host;
  host.format = format;
  const llvm::fltSemantics &semantics = semanticsOf(format);
  host.fits =
      APFloat::getSizeInBits(semantics) <= 64 && !isStorageFormat(format);
  if (!host.fits)
    return host;
  host.precision = static_cast<int>(APFloat::semanticsPrecision(semantics));
  host.roundoff = std::ldexp(1, -host.precision);
  host.largest = APFloat::getLargest(semantics).convertToDouble();
  host.leastNormal =
      APFloat::getSmallestNormalized(semantics).convertToDouble();
  host.least = APFloat::getSmallest(semantics).convertToDouble();
  return host;
}

const HostFloat &HostFloat::of(Format format) {
  static const auto all = [] {
    std::array<HostFloat, APFloat::S_MaxSemantics + 2> table;
    for (size_t index = 1; index < table.size(); ++index)
      table[index] = describeFormat(static_cast<Format>(index));
    return table;
  }();
  return all[static_cast<size_t>(format)];
}

double HostFloat::readSlowly(uint64_t bits) const {
  const llvm::fltSemantics &semantics = semanticsOf(format);
  APFloat number(semantics, llvm::APInt(APFloat::getSizeInBits(semantics), bits,
                                        false, /*implicitTrunc=*/true));
  return number.isNaN() ? NAN : number.convertToDouble();
}

uint64_t HostFloat::bitsSlowly(double value) const {
  APFloat number(value);
  bool losesInfo = false;
  number.convert(semanticsOf(format), APFloat::rmNearestTiesToEven, &losesInfo);
  return number.bitcastToAPInt().getZExtValue();
}
