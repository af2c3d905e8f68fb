// The pure instructions on machine words, for the fast path. Each function
// gives nothing where only `evaluate`, the reference, knows the answer.

#ifndef ASSAY_ORACLES_INTERPRETER_WORDOPS_H
#define ASSAY_ORACLES_INTERPRETER_WORDOPS_H

#include "oracles/ir/Instruction.h"
#include "oracles/ir/Libm.h"
#include "oracles/ir/Value.h"

#include <bit>
#include <cmath>
#include <optional>

namespace assay::core::words {

inline uint64_t lowBits(uint64_t bits, unsigned width) {
  return bits & ~uint64_t(0) >> (-width & 63);
}

inline int64_t asSigned(uint64_t bits, unsigned width) {
  return static_cast<int64_t>(bits << (-width & 63)) >> (-width & 63);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool holds(Op comparison, uint64_t a, uint64_t b,
                                        unsigned width) {
  switch (comparison) {
  case Op::Eq:
    return a == b;
  case Op::Ne:
    return a != b;
  case Op::ULt:
    return a < b;
  case Op::ULe:
    return a <= b;
  case Op::SLt:
    return asSigned(a, width) < asSigned(b, width);
  default:
    return asSigned(a, width) <= asSigned(b, width);
  }
}

/// With an operand at the top of the word, the word overflows as its type does.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool overflows(Op op, uint64_t a, uint64_t b,
                                            unsigned width) {
  uint64_t x = a << (-width & 63), y = b << (-width & 63), unused = 0;
  int64_t signedX = x, signedY = y, signedUnused = 0;
  switch (op) {
  case Op::SAddOverflows:
    return __builtin_add_overflow(signedX, signedY, &signedUnused);
  case Op::UAddOverflows:
    return __builtin_add_overflow(x, y, &unused);
  case Op::SSubOverflows:
    return __builtin_sub_overflow(signedX, signedY, &signedUnused);
  case Op::SMulOverflows:
    return __builtin_mul_overflow(signedX, asSigned(b, width), &signedUnused);
  default:
    return __builtin_mul_overflow(x, b, &unused);
  }
}

/// The bits above the result's width are arbitrary.
LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<uint64_t>
computeInteger(Op op, const Instruction &instruction, uint64_t a, uint64_t b) {
  unsigned width = instruction.operandWidth;
  int64_t x = asSigned(a, width), y = asSigned(b, width);
  if (op >= Op::Eq && op <= Op::SLe)
    return holds(op, a, b, width);
  if (op >= Op::SAddOverflows && op <= Op::UMulOverflows)
    return overflows(op, a, b, width);
  switch (op) {
  case Op::Move:
  case Op::ZExt:
    return a;
  case Op::Add:
    return a + b;
  case Op::Sub:
    return a - b;
  case Op::Mul:
    return a * b;
  case Op::UDiv:
  case Op::URem:
    if (b == 0)
      return std::nullopt;
    return op == Op::UDiv ? a / b : a % b;
  case Op::SDiv:
  case Op::SRem:
    if (y == 0 || y == -1)
      return std::nullopt;
    return op == Op::SDiv ? x / y : x % y;
  case Op::And:
    return a & b;
  case Op::Or:
    return a | b;
  case Op::Xor:
    return a ^ b;
  case Op::Shl:
    return b < width ? a << b : 0;
  case Op::LShr:
    return b < width ? a >> b : 0;
  case Op::AShr:
    return x >> std::min<uint64_t>(b, 63);
  case Op::SMin:
    return std::min(x, y);
  case Op::SMax:
    return std::max(x, y);
  case Op::UMin:
    return std::min(a, b);
  case Op::UMax:
    return std::max(a, b);
  case Op::PopCount:
    return std::popcount(a);
  case Op::LeadingZeros:
    return width - std::bit_width(a);
  case Op::TrailingZeros:
    return a ? std::countr_zero(a) : width;
  case Op::SExt:
    return x;
  case Op::Extract:
    return a >> instruction.imm;
  case Op::Concat:
    return a << (instruction.width - width) | b;
  default:
    return std::nullopt;
  }
}

template <typename Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;

/// Nothing for a NaN, whose bits are partly unspecified.
template <typename Float>
std::optional<uint64_t> bitsOfNumber(Float value) {
  if (std::isnan(value))
    return std::nullopt;
  return std::bit_cast<BitsOf<Float>>(value);
}

/// The float ops that may be loosened.
template <typename Float>
LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<uint64_t>
computeArithmetic(Op op, uint64_t imm, Float x, Float y) {
  Float result = 0;
  switch (op) {
  case Op::FSub:
    y = -y;
    [[fallthrough]];
  case Op::FAdd:
    result = x + y;
    break;
  case Op::FMul:
    result = x * y;
    break;
  case Op::FDiv:
    result = x / y;
    break;
  case Op::FMinimum:
  case Op::FMinNum:
  case Op::FMaximum:
  case Op::FMaxNum:
    if (!(x < y || y < x || (x == y && std::signbit(x) == std::signbit(y))))
      return std::nullopt;
    result = (x < y) == (op == Op::FMinimum || op == Op::FMinNum) ? x : y;
    break;
  case Op::FLibm:
    if constexpr (std::is_same_v<Float, float>)
      result = libmFunctions()[imm].onFloat(x, y);
    else
      result = libmFunctions()[imm].onDouble(x, y);
    break;
  case Op::FCompare:
    return (imm & (x == y  ? Equal
                   : x > y ? Greater
                   : x < y ? Less
                           : Unordered)) != 0;
  default:
    return std::nullopt;
  }
  return bitsOfNumber(result);
}

/// An op of the format of `Float`, without NoSignedZeros. Adds to `marks`.
template <typename Float>
LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<uint64_t>
computeFloat(Op op, const Instruction &instruction, uint64_t a, uint64_t b,
             uint64_t &marks) {
  constexpr uint64_t sign = uint64_t(1) << (8 * sizeof(Float) - 1);
  // Every format here holds the integers below this exactly.
  constexpr int64_t smallInteger = 1 << 24;
  auto x = std::bit_cast<Float>(static_cast<BitsOf<Float>>(a));
  auto y = std::bit_cast<Float>(static_cast<BitsOf<Float>>(b));
  switch (op) {
  case Op::FNeg:
    return a ^ sign;
  case Op::FAbs:
    return a & ~sign;
  case Op::SIToF:
  case Op::UIToF: {
    int64_t whole = op == Op::SIToF ? asSigned(a, instruction.operandWidth) : a;
    if (whole > smallInteger || whole < (op == Op::SIToF ? -smallInteger : 0))
      return std::nullopt;
    return bitsOfNumber(static_cast<Float>(whole));
  }
  default:
    marks |= instruction.flags ? Loose : 0;
    return computeArithmetic(op, instruction.imm, x, y);
  }
}

} // namespace assay::core::words

#endif // ASSAY_ORACLES_INTERPRETER_WORDOPS_H
