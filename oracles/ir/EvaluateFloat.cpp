#include "oracles/ir/Evaluate.h"
#include "oracles/ir/Libm.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace assay::core;
using llvm::APFloat;
using llvm::APInt;

static constexpr auto nearestEven = llvm::RoundingMode::NearestTiesToEven;

APInt assay::core::bitsThatNaNsVary(const llvm::fltSemantics &semantics) {
  unsigned width = APFloat::getSizeInBits(semantics);
  if (APFloat::semanticsHasInf(semantics))
    return APInt::getSignMask(width) |
           APInt::getLowBitsSet(width,
                                APFloat::semanticsPrecision(semantics) - 1);
  // Where there is no negative zero, the one NaN has its encoding.
  APInt sign = APInt::getSignMask(width);
  return APFloat(semantics, sign).isNaN() ? APInt::getZero(width) : sign;
}

bool assay::core::isKnownNaN(const Value &value, Format format) {
  const llvm::fltSemantics &semantics = semanticsOf(format);
  return APFloat(semantics, value.bits).isNaN() &&
         value.unspecified.isSubsetOf(bitsThatNaNsVary(semantics));
}

bool assay::core::isEitherZero(const Value &value, Format format) {
  return value.unspecified.isSignMask() &&
         APFloat(semanticsOf(format), value.bits).isZero();
}

static APFloat convertTo(const llvm::fltSemantics &semantics, APFloat value) {
  bool losesInfo = false;
  value.convert(semantics, nearestEven, &losesInfo);
  return value;
}

/// Computes with the host's float or double, whichever holds the format.
static APFloat onHost(float (*onFloat)(float, float),
                      double (*onDouble)(double, double), const APFloat &a,
                      const APFloat &b) {
  const llvm::fltSemantics &semantics = a.getSemantics();
  if (APFloat::getSizeInBits(semantics) <= 32) {
    auto host = [](const APFloat &value) {
      return convertTo(APFloat::IEEEsingle(), value).convertToFloat();
    };
    return convertTo(semantics, APFloat(onFloat(host(a), host(b))));
  }
  auto host = [](const APFloat &value) {
    return convertTo(APFloat::IEEEdouble(), value).convertToDouble();
  };
  return convertTo(semantics, APFloat(onDouble(host(a), host(b))));
}

namespace {
struct FloatResult {
  APFloat value;
  /// Either zero is a right answer.
  bool hasEitherSign = false;
};
} // namespace

static FloatResult minOrMax(Op op, const APFloat &a, const APFloat &b) {
  bool isMin = op == Op::FMinimum || op == Op::FMinNum;
  if (op == Op::FMinimum || op == Op::FMaximum)
    return {isMin ? llvm::minimum(a, b) : llvm::maximum(a, b)};
  if (a.isNaN() || b.isNaN())
    return {a.isNaN() ? b : a};
  return {(a < b) == isMin ? a : b,
          a.isZero() && b.isZero() && a.isNegative() != b.isNegative()};
}

/// The ops from floats to a float.
static FloatResult computeFloat(const Instruction &instruction, APFloat a,
                                const APFloat &b, const APFloat &c) {
  switch (instruction.op) {
  case Op::FAdd:
    a.add(b, nearestEven);
    break;
  case Op::FSub:
    a.subtract(b, nearestEven);
    break;
  case Op::FMul:
    a.multiply(b, nearestEven);
    break;
  case Op::FDiv:
    a.divide(b, nearestEven);
    break;
  case Op::FRem:
    a.mod(b);
    break;
  case Op::FFma:
    a.fusedMultiplyAdd(b, c, nearestEven);
    break;
  case Op::FSqrt:
    return {onHost([](float x, float) { return std::sqrt(x); },
                   [](double x, double) { return std::sqrt(x); }, a, a)};
  case Op::FRound:
    a.roundToIntegral(static_cast<llvm::RoundingMode>(instruction.imm));
    return {a};
  case Op::FLibm: {
    const LibmFunction &function = libmFunctions()[instruction.imm];
    return {onHost(function.onFloat, function.onDouble, a, b)};
  }
  case Op::FConvert: {
    bool losesInfo = false;
    auto [format, mode] = Conversion::of(instruction.imm);
    a.convert(semanticsOf(format), mode, &losesInfo);
    break;
  }
  default:
    return minOrMax(instruction.op, a, b);
  }
  return {a};
}

static Value toValue(const FloatResult &result, uint16_t flags, Marks marks) {
  const APFloat &number = result.value;
  Value value(number.bitcastToAPInt(), marks);
  if (number.isNaN())
    value.unspecified = bitsThatNaNsVary(number.getSemantics());
  else if (result.hasEitherSign || (number.isZero() && flags & NoSignedZeros))
    value.unspecified.setSignBit();
  return value;
}

static Value floatFromInteger(const Instruction &instruction, const Value &a) {
  APFloat number(semanticsOf(instruction.format));
  number.convertFromAPInt(a.bits, instruction.op == Op::SIToF, nearestEven);
  Value result = toValue({number}, instruction.flags, a.marks);
  if (!a.unspecified.isZero())
    result.unspecified.setAllBits();
  return result;
}

static Value integerFromFloat(const Instruction &instruction, const Value &a,
                              const APFloat &number, bool isKnown) {
  llvm::APSInt integer(instruction.width, instruction.op == Op::FToUI);
  bool isExact = false;
  bool fits =
      !(number.convertToInteger(integer, APFloat::rmTowardZero, &isExact) &
        APFloat::opInvalidOp);
  return Value(integer, fits && isKnown ? a.marks : a.marks | Poison);
}

/// FNeg and FAbs, which keep a NaN's payload.
static Value changeSignOnly(Op op, Value a, APFloat number) {
  if (op == Op::FAbs)
    a.unspecified.clearSignBit();
  if (op == Op::FNeg || number.isNegative())
    number.changeSign();
  a.bits = number.bitcastToAPInt();
  return a;
}

static unsigned orderingOf(const APFloat &a, const APFloat &b) {
  switch (a.compare(b)) {
  case APFloat::cmpEqual:
    return Equal;
  case APFloat::cmpGreaterThan:
    return Greater;
  case APFloat::cmpLessThan:
    return Less;
  default:
    return Unordered;
  }
}

bool assay::core::isStorageFormat(Format format) {
  const llvm::fltSemantics &semantics = semanticsOf(format);
  return !APFloat::semanticsHasNaN(semantics) ||
         !APFloat::semanticsHasZero(semantics);
}

/// Narrows an f64. What the format cannot hold is unspecified.
static Value toStorageFormat(const Value &wide, Format format,
                             llvm::RoundingMode mode) {
  const llvm::fltSemantics &semantics = semanticsOf(format);
  APFloat number(APFloat::IEEEdouble(), wide.bits);
  APFloat largest =
      convertTo(APFloat::IEEEdouble(), APFloat::getLargest(semantics));
  bool isExponent = !APFloat::semanticsHasZero(semantics);
  Value result(APInt::getZero(APFloat::getSizeInBits(semantics)), wide.marks);
  bool losesInfo = true;
  if (wide.unspecified.isZero() && llvm::abs(number) <= largest &&
      (!isExponent || number.getExactLog2() > -127)) {
    number.convert(semantics, mode, &losesInfo);
    return Value(number.bitcastToAPInt(), wide.marks);
  }
  result.unspecified.setAllBits();
  return result;
}

/// Computes in f64, where an operand or the result has a storage format.
static Value evaluateThroughF64(const Instruction &instruction, const Value &a,
                                const Value &b, const Value &c) {
  Op op = instruction.op;
  bool readsInteger = op == Op::SIToF || op == Op::UIToF;
  auto widen = [&](Reg reg, const Value &operand) {
    if (!reg || readsInteger)
      return operand;
    APFloat number(semanticsOf(instruction.format), operand.bits);
    // APFloat would turn a NaN without a payload into an infinity.
    number = number.isNaN() ? APFloat::getQNaN(APFloat::IEEEdouble())
                            : convertTo(APFloat::IEEEdouble(), number);
    Value wide(number.bitcastToAPInt(), operand.marks);
    if (!operand.unspecified.isZero())
      wide.unspecified.setAllBits();
    return wide;
  };
  Instruction wide = instruction;
  wide.format = formatF64;
  auto [format, mode] = op == Op::FConvert ? Conversion::of(instruction.imm)
                                           : Conversion{instruction.format};
  if (op == Op::FConvert && isStorageFormat(format))
    wide.imm = Conversion{formatF64, mode}.imm();
  Value result =
      evaluateFloat(wide, widen(instruction.a, a), widen(instruction.b, b),
                    widen(instruction.c, c));
  bool givesInteger = op == Op::FCompare || op == Op::FToSI || op == Op::FToUI;
  return givesInteger || !isStorageFormat(format)
             ? result
             : toStorageFormat(result, format, mode);
}

Value assay::core::evaluateFloat(const Instruction &instruction, const Value &a,
                                 const Value &b, const Value &c) {
  Op op = instruction.op;
  if (op == Op::FLoosen) {
    Value result = a;
    result.marks |= Loose;
    return result;
  }
  if (usesStorageFormat(instruction))
    return evaluateThroughF64(instruction, a, b, c);
  if (op == Op::SIToF || op == Op::UIToF)
    return floatFromInteger(instruction, a);

  const llvm::fltSemantics &semantics = semanticsOf(instruction.format);
  auto read = [&](Reg reg, const Value &operand) {
    return reg ? APFloat(semantics, operand.bits) : APFloat::getZero(semantics);
  };
  APFloat x(semantics, a.bits);
  APFloat y = read(instruction.b, b), z = read(instruction.c, c);
  if (op == Op::FNeg || op == Op::FAbs) {
    Value result = changeSignOnly(op, a, x);
    if (instruction.flags & NoSignedZeros && x.isZero())
      result.unspecified.setSignBit();
    return result;
  }

  bool isKnown = true;
  uint16_t flags = instruction.flags;
  for (const Value *operand : {&a, &b, &c}) {
    if (isEitherZero(*operand, instruction.format))
      flags |= NoSignedZeros;
    else
      isKnown &= operand->unspecified.isZero() ||
                 isKnownNaN(*operand, instruction.format);
  }
  if (op == Op::FToSI || op == Op::FToUI)
    return integerFromFloat(instruction, a, x, isKnown);

  Marks marks = a.marks | b.marks | c.marks;
  Value result =
      op == Op::FCompare
          ? Value(APInt(1, (orderingOf(x, y) & instruction.imm) != 0), marks)
          : toValue(computeFloat(instruction, x, y, z), flags, marks);
  if (instruction.flags & AnyLoosening)
    result.marks |= Loose;
  // Elsewhere the sign of a zero operand decides only that of a zero result.
  bool dependsOnZero = flags & NoSignedZeros && instruction.b &&
                       ((op == Op::FDiv && y.isZero()) ||
                        (op == Op::FLibm && (x.isZero() || y.isZero())));
  if (!isKnown || dependsOnZero)
    result.unspecified.setAllBits();
  return result;
}
