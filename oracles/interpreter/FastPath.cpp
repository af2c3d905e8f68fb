// The interpreter's inner loop. It runs the common instructions on machine
// words, and leaves all that is wide, unspecified or undefined to `step`.

#include "oracles/interpreter/Interpreter.h"

#include "oracles/core/Libm.h"

#include <bit>
#include <cmath>
#include <cstring>

using namespace assay::core;

static uint64_t lowBits(uint64_t bits, unsigned width) {
  return bits & ~uint64_t(0) >> (64 - width);
}

static int64_t asSigned(uint64_t bits, unsigned width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

static bool holds(Op comparison, uint64_t a, uint64_t b, unsigned width) {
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

/// False where the result is a NaN, or the op is an uncommon one.
template <typename Float, typename Bits>
static bool computeOnHost(const Instruction &instruction, uint64_t a,
                          uint64_t b, bool tracksRounding, uint64_t &bits,
                          uint64_t &marks) {
  auto x = std::bit_cast<Float>(static_cast<Bits>(a));
  auto y = std::bit_cast<Float>(static_cast<Bits>(b));
  Float result = 0;
  bool isExact = true;
  switch (instruction.op) {
  case Op::FSub:
    y = -y;
    [[fallthrough]];
  case Op::FAdd:
    result = x + y;
    isExact = !tracksRounding || (result - x == y && result - y == x);
    break;
  case Op::FMul:
    result = x * y;
    if (tracksRounding && x != 0 && y != 0) {
      // The error of a tiny product cannot be represented.
      if (!(std::fabs(result) > Float(1e-20)))
        return false;
      isExact = std::fma(x, y, -result) == 0;
    }
    break;
  case Op::FDiv:
    if (tracksRounding)
      return false;
    result = x / y;
    break;
  case Op::FMinimum:
  case Op::FMinNum:
  case Op::FMaximum:
  case Op::FMaxNum:
    if (!(x < y || y < x || a == b))
      return false;
    result = (x < y) == (instruction.op == Op::FMinimum ||
                         instruction.op == Op::FMinNum)
                 ? x
                 : y;
    break;
  case Op::FLibm:
    if constexpr (std::is_same_v<Float, float>)
      result = libmFunctions()[instruction.imm].onFloat(x, y);
    else
      result = libmFunctions()[instruction.imm].onDouble(x, y);
    isExact = false;
    break;
  case Op::FCompare:
    bits = (instruction.imm & (x == y  ? Equal
                               : x > y ? Greater
                               : x < y ? Less
                                       : Unordered)) != 0;
    marks |= instruction.flags ? Loose : 0;
    return true;
  default:
    return false;
  }
  bits = std::bit_cast<Bits>(result);
  marks |= (isExact ? 0 : Rounded) | (instruction.flags ? Loose : 0);
  return !std::isnan(result);
}

static uint64_t loadWord(const uint8_t *from) {
  uint64_t word = 0;
  std::memcpy(&word, from, sizeof word);
  return word;
}

static void storeBytes(uint8_t *to, uint64_t word, unsigned size) {
  if (size == 4)
    std::memcpy(to, &word, 4);
  else if (size == 8)
    std::memcpy(to, &word, 8);
  else
    std::memcpy(to, &word, size);
}

/// Runs the top frame until it calls or returns.
bool Interpreter::runFrame() {
  const Instruction *code = frames.back().function->code.data();
  const Instruction *next = code + frames.back().next;
  Register *regs = registers.data() + frames.back().base;
  // Steps are counted when the straight run that began here ends.
  const Instruction *start = next;

  while (true) {
    const Instruction &in = *next++;
    Op op = in.op;
    // These name lists, not registers.
    if (op == Op::Call || op == Op::Return || op == Op::Copy || op == Op::Fill)
      goto slow;
    {
      uint64_t a = regs[in.a].bits, b = regs[in.b].bits, result = 0;
      uint64_t marks = regs[in.a].marks | regs[in.b].marks;
      unsigned width = in.operandWidth;
      if (marks & boxed || in.width > 64)
        goto slow;

      switch (op) {
      case Op::Move:
      case Op::ZExt:
        result = a;
        break;
      case Op::Add:
        result = a + b;
        break;
      case Op::Sub:
        result = a - b;
        break;
      case Op::Mul:
        result = a * b;
        break;
      case Op::UDiv:
      case Op::URem:
        if (b == 0)
          goto slow;
        result = op == Op::UDiv ? a / b : a % b;
        break;
      case Op::SDiv:
      case Op::SRem: {
        int64_t x = asSigned(a, width), y = asSigned(b, width);
        if (y == 0 || y == -1)
          goto slow;
        result = op == Op::SDiv ? x / y : x % y;
        break;
      }
      case Op::And:
        result = a & b;
        break;
      case Op::Or:
        result = a | b;
        break;
      case Op::Xor:
        result = a ^ b;
        break;
      case Op::Shl:
        result = b < width ? a << b : 0;
        break;
      case Op::LShr:
        result = b < width ? a >> b : 0;
        break;
      case Op::AShr:
        result = asSigned(a, width) >> std::min<uint64_t>(b, 63);
        break;
      case Op::SMin:
        result = std::min(asSigned(a, width), asSigned(b, width));
        break;
      case Op::SMax:
        result = std::max(asSigned(a, width), asSigned(b, width));
        break;
      case Op::UMin:
        result = std::min(a, b);
        break;
      case Op::UMax:
        result = std::max(a, b);
        break;
      case Op::SLt:
        result = asSigned(a, width) < asSigned(b, width);
        break;
      case Op::Eq:
      case Op::Ne:
      case Op::ULt:
      case Op::ULe:
      case Op::SLe:
        result = holds(op, a, b, width);
        break;
      // With one operand at the top of the word, the word overflows as the
      // narrow type does.
      case Op::SAddOverflows:
      case Op::SSubOverflows:
      case Op::SMulOverflows: {
        int64_t x = a << (64 - width), y = b << (64 - width), unused = 0;
        result = op == Op::SAddOverflows ? __builtin_add_overflow(x, y, &unused)
                 : op == Op::SSubOverflows
                     ? __builtin_sub_overflow(x, y, &unused)
                     : __builtin_mul_overflow(x, asSigned(b, width), &unused);
        break;
      }
      case Op::SExt:
        result = asSigned(a, width);
        break;
      case Op::Extract:
        result = a >> in.imm;
        break;
      case Op::Concat:
        result = a << (in.width - width) | b;
        break;
      case Op::Select: {
        const Register &chosen = regs[a ? in.b : in.c];
        if (chosen.marks & boxed)
          goto slow;
        result = chosen.bits;
        marks = regs[in.a].marks | chosen.marks;
        break;
      }
      case Op::PoisonIf:
        result = a;
        marks |= b ? Poison : 0;
        break;
      case Op::FAdd:
      case Op::FSub:
      case Op::FMul:
      case Op::FDiv:
      case Op::FMinimum:
      case Op::FMaximum:
      case Op::FMinNum:
      case Op::FMaxNum:
      case Op::FLibm:
      case Op::FCompare:
        if (!(in.flags & NoSignedZeros) &&
            (in.format == formatF32
                 ? computeOnHost<float, uint32_t>(
                       in, a, b, options.tracksRounding, result, marks)
                 : in.format == formatF64 &&
                       computeOnHost<double, uint64_t>(
                           in, a, b, options.tracksRounding, result, marks)))
          break;
        goto slow;

      case Op::JumpUnless:
        if (marks)
          goto slow;
        if (a)
          continue;
        [[fallthrough]];
      case Op::Jump:
        if (outcome.steps > options.stepLimit)
          goto slow;
        outcome.steps += next - start;
        start = next = code + in.imm;
        continue;
      case Op::UndefinedIf:
      case Op::ExcludeIf:
      case Op::GiveUpIf:
        if (marks | a)
          goto slow;
        continue;
      case Op::Require:
        if (marks || !holds(static_cast<Op>(in.flags), a, b, width))
          goto slow;
        continue;

      case Op::Load:
      case Op::Store: {
        const Block &block = memory[a];
        uint64_t room = op == Op::Load ? block.readable : block.writable;
        unsigned size = (in.width + 7) / 8;
        if (marks || b >= room || size > room - b || b & (in.imm - 1) ||
            in.imm > block.alignment ||
            (in.flags & UnspecifiedPadding && in.width % 8) ||
            (races.isActive() &&
             (block.kind != BlockKind::Value || in.flags & Watched)))
          goto slow;
        if (op == Op::Store) {
          const Register &value = regs[in.c];
          if (value.marks & boxed)
            goto slow;
          storeBytes(block.bits(b), value.bits, size);
          storeBytes(block.marks(b), value.marks * 0x0101010101010101, size);
          continue;
        }
        marks = lowBits(loadWord(block.marks(b)), 8 * size);
        if (marks) {
          marks |= marks >> 32;
          marks |= marks >> 16;
          marks = (marks | marks >> 8) & 0xff;
          if (marks & hasUnspecified)
            goto slow;
        }
        result = loadWord(block.bits(b));
        break;
      }
      default:
        goto slow;
      }
      regs[in.dst] = {lowBits(result, in.width), marks};
      continue;
    }

  slow:
    outcome.steps += next - start;
    frames.back().next = next - code;
    if (!step(in))
      return false;
    if (op == Op::Call || op == Op::Return)
      return true;
    start = next = code + frames.back().next;
  }
}
