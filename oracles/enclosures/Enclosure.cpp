// The ways to read an enclosure, and what integer ops make of one.

#include "oracles/enclosures/Enclosure.h"

#include "oracles/enclosures/EncloseFloat.h"
#include "oracles/ir/Evaluate.h"

using namespace assay::core;
using llvm::APInt;

/// Doubles hold all integers below this.
static constexpr double wholeLimit = 0x1p53;

static uint64_t onesOfWidth(unsigned width) {
  return llvm::maskTrailingOnes<uint64_t>(std::min(width, 64U));
}

uint64_t Enclosure::varyingBits() const {
  if (kind == Bits)
    return varying;
  if (numbers.hasNaN)
    return UINT64_MAX;
  auto bitsOf = [&](double end) {
    return kind == Floats ? HostFloat::of(format).bitsOf(end)
                          : static_cast<uint64_t>(static_cast<int64_t>(end));
  };
  uint64_t differing = bitsOf(numbers.low) ^ bitsOf(numbers.high);
  bool areZeros = numbers.low == 0 && numbers.high == 0;
  return areZeros ? differing : onesOfWidth(std::bit_width(differing));
}

uint64_t Enclosed::varyingBits() const {
  return ((varies() ? enclosure->varyingBits() : 0) | unspecified) &
         onesOfWidth(width);
}

Interval Enclosed::asFloat(Format format) const {
  const HostFloat &host = HostFloat::of(format);
  uint64_t sign = uint64_t(1) << (width - 1);
  double nominal = host.read(bits);
  bool isTyped = enclosure && enclosure->kind == Enclosure::Floats &&
                 enclosure->format == format;
  Interval known = isTyped ? enclosure->numbers : Interval::of(nominal);
  uint64_t open = isTyped || !varies() ? 0 : varyingBits();
  if (!std::isnan(nominal) || unspecified == onesOfWidth(width))
    open |= unspecified;
  if (!open)
    return known;
  Interval ends =
      Interval::of(host.read(bits & ~open)).add(host.read(bits | open));
  if (ends.hasNaN)
    return Interval::all();
  if (open & sign)
    ends.add(ends.magnitude()).add(-ends.magnitude());
  return known.add(ends);
}

std::optional<Interval> Enclosed::asInteger() const {
  if (enclosure && enclosure->kind == Enclosure::Integers && !unspecified)
    return enclosure->numbers;
  if (width > 64)
    return std::nullopt;
  uint64_t open = varyingBits(), sign = uint64_t(1) << (width - 1);
  auto number = [&](uint64_t word) {
    return static_cast<double>(llvm::SignExtend64(word, width));
  };
  Interval ends{number((bits & ~open) | (open & sign)),
                number((bits | open) & ~(open & sign))};
  return ends.magnitude() < wholeLimit ? std::optional(ends) : std::nullopt;
}

/// Either of two values, of which nothing says what type they have.
static Enclosure encloseEither(const Enclosed &a, const Enclosed &b) {
  Enclosure result =
      Enclosure::ofBits((a.bits ^ b.bits) | a.varyingBits() | b.varyingBits());
  for (const Enclosed *side : {&a, &b}) {
    const Enclosure *typed = side->enclosure;
    if (typed && typed->kind == Enclosure::Floats)
      result = Enclosure::ofFloats(
          typed->format,
          a.asFloat(typed->format).add(b.asFloat(typed->format)));
    else if (typed && typed->kind == Enclosure::Integers && a.asInteger() &&
             b.asInteger())
      result = {.kind = Enclosure::Integers,
                .numbers = a.asInteger()->add(*b.asInteger())};
  }
  result.mayBePoison = a.width > 64 || a.isPoison || b.isPoison ||
                       a.unspecified == onesOfWidth(a.width) ||
                       b.unspecified == onesOfWidth(a.width);
  return result;
}

/// And, Or and Xor of a float with a mask that leaves its magnitude alone.
static std::optional<Enclosure> encloseSignChange(Op op, const Enclosed &a,
                                                  const Enclosed &mask) {
  if (!a.enclosure || a.enclosure->kind != Enclosure::Floats ||
      (op != Op::And && op != Op::Or && op != Op::Xor))
    return std::nullopt;
  uint64_t sign = uint64_t(1) << (a.width - 1);
  uint64_t active =
      (op == Op::And ? ~mask.bits : mask.bits) | mask.varyingBits();
  if (active & (sign - 1))
    return std::nullopt;
  Format format = a.enclosure->format;
  Interval before = a.asFloat(format), after = before;
  if (active & sign && op != Op::Xor)
    after = encloseStrictly({Op::FAbs, format}, after, {});
  if (active & sign && op != Op::And)
    after = encloseStrictly({Op::FNeg, format}, after, {});
  return Enclosure::ofFloats(format,
                             mask.varyingBits() ? after.add(before) : after);
}

/// The ops that are monotonic in each operand, as long as nothing wraps.
static std::optional<Enclosure>
encloseArithmetic(const Instruction &in, const Enclosed &a, const Enclosed &b) {
  std::optional<Interval> x = a.asInteger(), y = b.asInteger();
  if (!x || !y || a.width == 1 || in.width > 64)
    return std::nullopt;
  Op op = in.op;
  bool isUnsigned = op == Op::ZExt || op == Op::UMin || op == Op::UMax ||
                    op == Op::ULt || op == Op::ULe || op == Op::UDiv ||
                    op == Op::LShr;
  bool divides =
      op == Op::SDiv || op == Op::UDiv || op == Op::AShr || op == Op::LShr;
  if ((isUnsigned && (x->low < 0 || y->low < 0)) || (divides && y->low < 1))
    return std::nullopt;
  if (op == Op::Eq || op == Op::Ne)
    return Enclosure::ofBits(x->low <= y->high && y->low <= x->high);

  auto compute = [&](double u, double v) -> double {
    switch (op) {
    case Op::Add:
      return u + v;
    case Op::Sub:
      return u - v;
    case Op::Mul:
      return u * v;
    case Op::SDiv:
    case Op::UDiv:
      return (u - std::fmod(u, v)) / v;
    case Op::AShr:
    case Op::LShr:
      return std::floor(std::ldexp(u, -static_cast<int>(std::min(v, 64.0))));
    case Op::SMin:
    case Op::UMin:
      return std::min(u, v);
    case Op::SMax:
    case Op::UMax:
      return std::max(u, v);
    case Op::SLt:
    case Op::ULt:
      return u < v;
    case Op::SLe:
    case Op::ULe:
      return u <= v;
    case Op::SExt:
    case Op::ZExt:
      return u;
    default:
      return op == Op::Extract && in.imm == 0 ? u : NAN;
    }
  };
  Interval result;
  for (double u : {x->low, x->high})
    for (double v : {y->low, y->high})
      // An integer has no -0.
      result.add(compute(u, v) + 0.0);
  if (isTest(op) && !result.hasNaN)
    return Enclosure::ofBits(!result.isPoint());
  double limit =
      std::min(wholeLimit / 2, std::ldexp(1, static_cast<int>(in.width) - 1));
  if (result.hasNaN || result.low < -limit || result.high >= limit)
    return std::nullopt;
  return Enclosure{.kind = Enclosure::Integers, .numbers = result};
}

/// Bits that vary spread as unspecified ones do.
static Enclosure encloseBits(const Instruction &in,
                             const EnclosedOperands &operands) {
  if (in.width > 64 || in.operandWidth > 64)
    return Enclosure::ofBits(UINT64_MAX);
  auto valueOf = [](const Enclosed &operand) {
    Value value(APInt(operand.width, operand.bits));
    value.unspecified = APInt(operand.width, operand.varyingBits());
    return value;
  };
  return Enclosure::ofBits(evaluate(in, valueOf(operands[0]),
                                    valueOf(operands[1]), valueOf(operands[2]))
                               .unspecified.getZExtValue());
}

static Enclosure encloseInteger(const Instruction &in,
                                const EnclosedOperands &operands) {
  const auto &[a, b, c] = operands;
  if (!a.varies() && !b.varies() && !c.varies())
    return Enclosure::ofBits(0);
  if (in.op == Op::Select)
    return encloseEither(b, c);
  std::optional<Enclosure> result = encloseSignChange(in.op, a, b);
  if (!result)
    result = encloseSignChange(in.op, b, a);
  if (!result)
    result = encloseArithmetic(in, a, b);
  return result ? *result : encloseBits(in, operands);
}

Enclosure assay::core::enclose(const Instruction &instruction,
                               const EnclosedOperands &operands,
                               uint64_t bits) {
  const auto &[a, b, c] = operands;
  auto copyOf = [](const Enclosed &operand) {
    return operand.enclosure ? *operand.enclosure : Enclosure::ofBits(0);
  };
  Op op = instruction.op;
  if (op == Op::Select && !a.varies())
    return copyOf(a.bits ? b : c);
  if (op == Op::Move || op == Op::PoisonIf || op == Op::Freeze) {
    Enclosure same = copyOf(a);
    same.mayBePoison |= b.varies();
    return op == Op::Freeze && same.mayBePoison ? Enclosure::ofBits(UINT64_MAX)
                                                : same;
  }
  for (const Enclosed &operand : operands)
    if (operand.enclosure && operand.enclosure->mayBePoison)
      return Enclosure::anything();
  return isFloatOp(op) ? encloseFloat(instruction, operands, bits)
                       : encloseInteger(instruction, operands);
}
