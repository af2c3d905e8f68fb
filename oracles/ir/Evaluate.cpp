#include "oracles/ir/Evaluate.h"

#include "oracles/ir/Random.h"

using namespace assay::core;
using llvm::APInt;

static APInt multiplyModulo(const APInt &a, const APInt &b,
                            const APInt &modulus) {
  unsigned width = a.getBitWidth();
  if (modulus.isZero())
    return a * b;
  return (a.zext(2 * width) * b.zext(2 * width))
      .urem(modulus.zext(2 * width))
      .trunc(width);
}

static APInt addModulo(const APInt &a, const APInt &b, const APInt &modulus) {
  unsigned width = a.getBitWidth();
  if (modulus.isZero())
    return a + b;
  return (a.zext(width + 1) + b.zext(width + 1))
      .urem(modulus.zext(width + 1))
      .trunc(width);
}

static APInt powerModulo(const APInt &base, const APInt &exponent,
                         const APInt &modulus) {
  APInt result(base.getBitWidth(), !modulus.isOne());
  for (unsigned bit = exponent.getActiveBits(); bit-- > 0;) {
    result = multiplyModulo(result, result, modulus);
    if (exponent[bit])
      result = multiplyModulo(result, base, modulus);
  }
  return result;
}

static APInt hashOperands(const Instruction &mix, const APInt &a,
                          const APInt &b) {
  uint64_t state = mix.imm;
  for (const APInt *operand : {&a, &b})
    for (unsigned word = 0; word < operand->getNumWords(); ++word)
      state = mixSeeds(state, operand->getRawData()[word]);
  return randomBits(mix.width, state);
}

static APInt overflows(APInt (APInt::*operation)(const APInt &, bool &) const,
                       const APInt &a, const APInt &b) {
  bool overflow = false;
  (void)(a.*operation)(b, overflow);
  return APInt(1, overflow);
}

APInt assay::core::randomBits(unsigned width, uint64_t seed) {
  llvm::SmallVector<uint64_t, 4> words(llvm::divideCeil(width, 64));
  for (uint64_t &word : words)
    word = nextRandom(seed);
  return width ? APInt(width, words) : APInt::getZeroWidth();
}

APInt assay::core::evaluateBits(const Instruction &instruction, const APInt &a,
                                const APInt &b, const APInt &c) {
  unsigned width = instruction.width;
  switch (instruction.op) {
  case Op::Add:
    return a + b;
  case Op::Sub:
    return a - b;
  case Op::Mul:
    return a * b;
  case Op::UDiv:
    return b.isZero() ? APInt::getAllOnes(width) : a.udiv(b);
  case Op::SDiv:
    if (b.isZero())
      return a.isNegative() ? APInt(width, 1) : APInt::getAllOnes(width);
    return a.sdiv(b);
  case Op::URem:
    return b.isZero() ? a : a.urem(b);
  case Op::SRem:
    return b.isZero() ? a : a.srem(b);
  case Op::And:
    return a & b;
  case Op::Or:
    return a | b;
  case Op::Xor:
    return a ^ b;
  case Op::Shl:
    return a.shl(b);
  case Op::LShr:
    return a.lshr(b);
  case Op::AShr:
    return a.ashr(b);
  case Op::SMin:
    return a.slt(b) ? a : b;
  case Op::SMax:
    return a.sgt(b) ? a : b;
  case Op::UMin:
    return a.ult(b) ? a : b;
  case Op::UMax:
    return a.ugt(b) ? a : b;
  case Op::Eq:
    return APInt(1, a == b);
  case Op::Ne:
    return APInt(1, a != b);
  case Op::ULt:
    return APInt(1, a.ult(b));
  case Op::ULe:
    return APInt(1, a.ule(b));
  case Op::SLt:
    return APInt(1, a.slt(b));
  case Op::SLe:
    return APInt(1, a.sle(b));
  case Op::SAddOverflows:
    return overflows(&APInt::sadd_ov, a, b);
  case Op::UAddOverflows:
    return overflows(&APInt::uadd_ov, a, b);
  case Op::SSubOverflows:
    return overflows(&APInt::ssub_ov, a, b);
  case Op::SMulOverflows:
    return overflows(&APInt::smul_ov, a, b);
  case Op::UMulOverflows:
    return overflows(&APInt::umul_ov, a, b);
  case Op::PopCount:
    return APInt(width, a.popcount());
  case Op::LeadingZeros:
    return APInt(width, a.countl_zero());
  case Op::TrailingZeros:
    return APInt(width, a.countr_zero());
  case Op::ZExt:
    return a.zext(width);
  case Op::SExt:
    return a.sext(width);
  case Op::Extract:
    return a.extractBits(width, instruction.imm);
  case Op::Concat:
    return a.concat(b);
  case Op::Select:
    return a.isZero() ? c : b;
  case Op::AddMod:
    return addModulo(a, b, c);
  case Op::MulMod:
    return multiplyModulo(a, b, c);
  case Op::PowMod:
    return powerModulo(a, b, c);
  case Op::Mix:
    return hashOperands(instruction, a, b);
  default:
    return isFloatOp(instruction.op)
               ? evaluateFloat(instruction, Value(a), Value(b), Value(c)).bits
               : a;
  }
}

/// The result's unspecified bits, given that an operand has some.
static APInt spreadUnspecified(const Instruction &instruction, const Value &a,
                               const Value &b) {
  unsigned width = instruction.width;
  const APInt &inA = a.unspecified, &inB = b.unspecified;
  switch (instruction.op) {
  case Op::Move:
  case Op::Freeze:
  case Op::PoisonIf:
  case Op::ZExt:
  case Op::SExt:
  case Op::Extract:
  case Op::Concat:
    return evaluateBits(instruction, inA, inB, inB);
  case Op::And:
    return (inA | inB) & (inA | a.bits) & (inB | b.bits);
  case Op::Or:
    return (inA | inB) & (inA | ~a.bits) & (inB | ~b.bits);
  case Op::Xor:
    return inA | inB;
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    if (!inB.isZero())
      break;
    return evaluateBits(instruction, inA, b.bits, inB);
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
    // Carries only go upwards.
    return APInt::getBitsSetFrom(width, (inA | inB).countr_zero());
  case Op::Eq:
  case Op::Ne:
    return APInt(1, (a.bits ^ b.bits).isSubsetOf(inA | inB));
  default:
    break;
  }
  return APInt::getAllOnes(width);
}

static Value evaluateSelect(const Value &condition, const Value &ifTrue,
                            const Value &ifFalse) {
  Value result = condition.bits.isZero() ? ifFalse : ifTrue;
  result.marks |= condition.marks;
  if (!condition.unspecified.isZero()) {
    result.unspecified.setAllBits();
    result.marks |= ifTrue.marks | ifFalse.marks;
  }
  return result;
}

static Value evaluateInteger(const Instruction &instruction, const Value &a,
                             const Value &b, const Value &c) {
  Op op = instruction.op;
  Value result(evaluateBits(instruction, a.bits, b.bits, c.bits),
               a.marks | b.marks | c.marks);
  if (!a.unspecified.isZero() || !b.unspecified.isZero() ||
      !c.unspecified.isZero())
    result.unspecified = spreadUnspecified(instruction, a, b);

  if (op == Op::Mix && !instruction.flags)
    result.marks |= Opaque;
  if (op == Op::PoisonIf && !(b.bits | b.unspecified).isZero())
    result.marks |= Poison;
  if (op == Op::Freeze && a.isPoison())
    result.unspecified.setAllBits();
  if (op == Op::Freeze && !result.unspecified.isZero())
    result.marks = (result.marks & ~Poison) | Frozen;
  return result;
}

Value assay::core::evaluate(const Instruction &instruction, const Value &a,
                            const Value &b, const Value &c) {
  Op op = instruction.op;
  if (op == Op::Select)
    return evaluateSelect(a, b, c);
  Value result = isFloatOp(op) ? evaluateFloat(instruction, a, b, c)
                               : evaluateInteger(instruction, a, b, c);
  if (!passesOn(op))
    result.marks &= ~RawAddress;
  return result;
}
