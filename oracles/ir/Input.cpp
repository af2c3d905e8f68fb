#include "oracles/ir/Input.h"

#include "oracles/ir/Evaluate.h"
#include "oracles/ir/Random.h"

#include <cmath>

using namespace assay::core;
using llvm::APFloat;
using llvm::APInt;

static APInt floatBits(const InputSlot &slot, double value) {
  if (slot.format == formatF32)
    return APInt::floatToBits(static_cast<float>(value));
  if (slot.format == formatF64)
    return APInt::doubleToBits(value);
  APFloat number(value);
  bool losesInfo = false;
  number.convert(semanticsOf(slot.format), APFloat::rmTowardZero, &losesInfo);
  return number.bitcastToAPInt();
}

APInt assay::core::wholeNumber(const InputSlot &slot, int64_t value) {
  if (slot.format != Format::Integer)
    return floatBits(slot, static_cast<double>(value));
  APInt bits = APInt(64, value).sextOrTrunc(slot.width);
  return value < 0 && slot.limit ? *slot.limit + bits : bits;
}

static APInt boundaryInteger(const InputSlot &slot, uint64_t random) {
  unsigned width = slot.width;
  int64_t nearby = static_cast<int64_t>((random >> 8) % 3) - 1;
  APInt step = APInt(64, nearby).sextOrTrunc(width);
  switch (random % 6) {
  case 0:
  case 1:
    return wholeNumber(slot, nearby);
  case 2:
  case 3:
    return (slot.limit ? slot.limit->lshr(1) : APInt::getSignMask(width)) +
           step;
  case 4:
    return APInt::getOneBitSet(width, (random >> 16) % width) + step;
  default:
    return wholeNumber(slot, static_cast<int64_t>((random >> 16) % 17) - 8);
  }
}

static APInt boundaryFloat(const InputSlot &slot, uint64_t random) {
  const llvm::fltSemantics &semantics = semanticsOf(slot.format);
  bool isNegative = random >> 8 & 1;
  switch (random % 10) {
  case 0:
  case 1:
    return APFloat::getZero(semantics, isNegative).bitcastToAPInt();
  case 2:
    return APFloat::getInf(semantics, isNegative).bitcastToAPInt();
  case 3:
    return APFloat::getQNaN(semantics).bitcastToAPInt();
  case 4:
    return APFloat::getLargest(semantics, isNegative).bitcastToAPInt();
  case 5:
    return APFloat::getSmallest(semantics, isNegative).bitcastToAPInt();
  case 6:
    return floatBits(slot, std::ldexp(isNegative ? -1.0 : 1.0,
                                      static_cast<int>((random >> 16) % 65)));
  default:
    return floatBits(slot, static_cast<double>((random >> 16) % 13) / 2 - 3);
  }
}

llvm::SmallVector<APInt> assay::core::boundaryValues(const InputSlot &slot) {
  llvm::SmallVector<APInt> values;
  auto add = [&](APInt value) {
    value = slot.limit ? value.urem(*slot.limit) : value;
    if (!llvm::is_contained(values, value))
      values.push_back(std::move(value));
  };
  if (slot.format != Format::Integer && isStorageFormat(slot.format))
    return values;
  for (int64_t small : {0, 1, -1, 2, -2})
    add(wholeNumber(slot, small));
  if (slot.format == Format::Integer) {
    APInt middle =
        slot.limit ? slot.limit->lshr(1) : APInt::getSignMask(slot.width);
    for (int64_t step : {0, 1, -1, -2})
      add(middle + APInt(64, step).sextOrTrunc(slot.width));
    // The edges of a shift's amount.
    for (unsigned amount : {slot.width - 1, slot.width})
      add(wholeNumber(slot, amount));
    return values;
  }
  const llvm::fltSemantics &semantics = semanticsOf(slot.format);
  add(APFloat::getQNaN(semantics).bitcastToAPInt());
  for (bool isNegative : {false, true})
    for (const APFloat &edge : {APFloat::getZero(semantics, isNegative),
                                APFloat::getInf(semantics, isNegative),
                                APFloat::getLargest(semantics, isNegative),
                                APFloat::getSmallest(semantics, isNegative)})
      add(edge.bitcastToAPInt());
  return values;
}

static APInt drawUnlimited(const InputSlot &slot, Filling filling,
                           uint64_t random) {
  bool isFloat = slot.format != Format::Integer;
  if (isFloat && isStorageFormat(slot.format) && filling != Filling::Zero)
    return randomBits(slot.width, random);
  switch (filling) {
  case Filling::Distinct:
    // Sums of products must stay exact, also in narrow floats.
    return wholeNumber(slot,
                       1 + random % (isFloat && slot.width < 32 ? 7 : 61));
  case Filling::Small:
    return wholeNumber(slot, static_cast<int64_t>(random % 9) - 4);
  case Filling::Indices:
    return wholeNumber(slot, random % 3);
  case Filling::Boundary:
    return isFloat ? boundaryFloat(slot, random)
                   : boundaryInteger(slot, random);
  case Filling::Random:
    return isFloat
               ? floatBits(slot, std::ldexp(static_cast<int64_t>(random), -61))
               : randomBits(slot.width, random);
  case Filling::Zero:
    break;
  }
  return APInt::getZero(slot.width);
}

APInt assay::core::drawElement(const InputSlot &slot, Filling filling,
                               uint64_t random) {
  APInt value = drawUnlimited(slot, filling, random);
  return slot.limit ? value.urem(*slot.limit) : value;
}

APInt Input::element(const InputSlot &slot, unsigned slotIndex,
                     uint64_t index) const {
  if (slotIndex < listed.size() && index < listed[slotIndex].size())
    return listed[slotIndex][index];
  if (slot.kind >= InputSlot::Size || slot.isProbe)
    return APInt::getZero(slot.width);
  return drawElement(slot, filling, mixSeeds(seed + slotIndex, index));
}

void Input::set(unsigned slotIndex, APInt value) {
  if (listed.size() <= slotIndex)
    listed.resize(slotIndex + 1);
  listed[slotIndex].clear();
  listed[slotIndex].push_back(std::move(value));
}
