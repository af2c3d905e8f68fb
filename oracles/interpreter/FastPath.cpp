// Each op has a handler of its own, which ends by jumping to the next one's. So
// the processor predicts each jump from the op before it.

#include "oracles/interpreter/FastPath.h"

#include "oracles/interpreter/WordOps.h"

#include <cstring>

using namespace assay::core;

LLVM_ATTRIBUTE_ALWAYS_INLINE static bool runPure(Op op, const Instruction &in,
                                                 Register *regs) {
  uint64_t a = regs[in.a].bits, b = regs[in.b].bits;
  uint64_t marks = regs[in.a].marks | regs[in.b].marks;
  if (marks & Register::boxed || in.width > 64)
    return false;
  std::optional<uint64_t> result = a;
  if (op == Op::Select) {
    const Register &chosen = regs[a ? in.b : in.c];
    if (chosen.marks & Register::boxed)
      return false;
    result = chosen.bits;
    marks = regs[in.a].marks | chosen.marks;
  } else if (op == Op::PoisonIf) {
    marks |= b ? Poison : 0;
  } else if (op == Op::Freeze) {
    if (marks & Poison)
      return false;
  } else if (!isFloatOp(op)) {
    result = words::computeInteger(op, in, a, b);
  } else if (in.flags & NoSignedZeros ||
             (in.format != formatF32 && in.format != formatF64)) {
    return false;
  } else if (in.format == formatF32) {
    result = words::computeFloat<float>(op, in, a, b, marks);
  } else {
    result = words::computeFloat<double>(op, in, a, b, marks);
  }
  if (!result)
    return false;
  if (!passesOn(op))
    marks &= ~uint64_t{RawAddress};
  regs[in.dst] = {words::lowBits(*result, in.width), marks};
  return true;
}

/// The block that an access of `size` bytes goes to, unless it is undefined.
LLVM_ATTRIBUTE_ALWAYS_INLINE static const Block *
accessedBlock(bool isWrite, uint64_t size, const Instruction &in,
              const Register *regs, Memory &memory) {
  const Block &block = memory[regs[in.a].bits];
  uint64_t offset = regs[in.b].bits;
  uint64_t room = isWrite ? block.writable : block.readable;
  if (regs[in.a].marks | regs[in.b].marks | (offset & (in.imm - 1)) ||
      offset >= room || size > room - offset || in.imm > block.alignment)
    return nullptr;
  return &block;
}

/// Reading just what a store has written lets the processor forward it.
template <unsigned Size>
static uint64_t readBytes(const uint8_t *from) {
  uint64_t word = 0;
  std::memcpy(&word, from, Size);
  return word;
}

static constexpr uint64_t eachByte = 0x0101010101010101;

/// An access that races with nothing.
template <unsigned Size>
LLVM_ATTRIBUTE_ALWAYS_INLINE static bool
moveBytes(bool isWrite, const Instruction &in, Register *regs, Memory &memory) {
  const Block *block = accessedBlock(isWrite, Size, in, regs, memory);
  if (!block)
    return false;
  uint64_t offset = regs[in.b].bits;
  if (isWrite) {
    Register value = regs[in.c];
    if (value.marks & Register::boxed)
      return false;
    value.marks *= eachByte;
    uint8_t *bits = block->bits(offset), *marks = block->marks(offset);
    std::memcpy(bits, &value.bits, Size);
    std::memcpy(marks, &value.marks, Size);
    return true;
  }
  uint64_t marks = readBytes<Size>(block->marks(offset));
  if (LLVM_UNLIKELY(marks)) {
    constexpr uint64_t allRaw = RawAddress * eachByte;
    if ((marks & allRaw) != allRaw)
      marks &= ~allRaw;
    marks |= marks >> 32;
    marks |= marks >> 16;
    marks = (marks | marks >> 8) & 0xff;
    if (marks & hasUnspecified)
      return false;
  }
  uint64_t bits = readBytes<Size>(block->bits(offset));
  regs[in.dst] = {Size == 1 ? words::lowBits(bits, in.width) : bits, marks};
  return true;
}

/// A Load or Store that races with nothing.
LLVM_ATTRIBUTE_ALWAYS_INLINE static bool
runAccess(bool isWrite, const Instruction &in, Register *regs, Memory &memory) {
  if (LLVM_LIKELY(in.width == 32))
    return moveBytes<4>(isWrite, in, regs, memory);
  if (LLVM_LIKELY(in.width == 64))
    return moveBytes<8>(isWrite, in, regs, memory);
  if (in.width == 16)
    return moveBytes<2>(isWrite, in, regs, memory);
  return (in.width == 8 ||
          (in.width > 0 && in.width < 8 && !(in.flags & UnspecifiedPadding))) &&
         moveBytes<1>(isWrite, in, regs, memory);
}

/// Records a Load or Store. The slow path may do so again, which changes
/// nothing.
static bool isFreeOfRaces(const Instruction &in, const Register *regs,
                          FastContext &context) {
  bool isWrite = in.op == Op::Store;
  uint64_t size = llvm::divideCeil(in.width, 8);
  const Block *block = accessedBlock(isWrite, size, in, regs, context.memory);
  return block &&
         !(block->isWatched(in.flags) &&
           context.races.races(regs[in.a].bits, regs[in.b].bits, size, isWrite,
                               in.flags & Atomic, in.flags & Peek));
}

/// A pure op, Load or Store in a run that has a FloatTracker.
static bool runTracked(const Instruction &in, Register *regs,
                       FastContext &context) {
  auto wordOf = [&](Reg reg) {
    return FloatTracker::Word{regs[reg].bits, regs[reg].marks};
  };
  std::array operands{wordOf(in.a), wordOf(in.b), wordOf(in.c)};
  if (isPure(in.op)) {
    if (operands[2].marks & Register::boxed || !runPure(in.op, in, regs))
      return false;
    if (FloatTracker::Word result = wordOf(in.dst); result.marks & Loose) {
      context.floats->compute(in, operands, result);
      regs[in.dst] = {result.bits, result.marks};
    }
    return true;
  }
  bool isWrite = in.op == Op::Store;
  if (!runAccess(isWrite, in, regs, context.memory))
    return false;
  const Block &block = context.memory[operands[0].bits];
  if (isWrite && operands[2].marks & Loose)
    context.floats->store(in, block, operands[1].bits);
  else if (!isWrite && regs[in.dst].marks & Loose)
    context.floats->load(in, block, operands[1].bits);
  return true;
}

/// The instruction to run next, or null if `in` is left to the slow path.
LLVM_ATTRIBUTE_ALWAYS_INLINE static const Instruction *
runOne(Op op, bool isWatchful, const Instruction &in, Register *regs,
       FastContext &context) {
  auto nextIf = [&](bool isDone) { return isDone ? &in + 1 : nullptr; };
  bool isTracked = isWatchful && context.floats;
  if (isPure(op))
    return nextIf(
        isTracked && (isFloatOp(op) ||
                      (regs[in.a].marks | regs[in.b].marks | regs[in.c].marks) &
                          Loose)
            ? runTracked(in, regs, context)
            : runPure(op, in, regs));
  switch (op) {
  case Op::Load:
  case Op::Store:
    if (isWatchful && context.races.isActive() &&
        !isFreeOfRaces(in, regs, context))
      return nullptr;
    return nextIf(isTracked
                      ? runTracked(in, regs, context)
                      : runAccess(op == Op::Store, in, regs, context.memory));
  case Op::UndefinedIf:
  case Op::ExcludeIf:
  case Op::GiveUpIf:
  case Op::OverflowIf:
  case Op::HaltIf:
    return nextIf(!(regs[in.a].marks | regs[in.a].bits));
  case Op::Require:
    return nextIf(!(regs[in.a].marks | regs[in.b].marks) &&
                  words::holds(comparisonOf(in), regs[in.a].bits,
                               regs[in.b].bits, in.operandWidth));
  case Op::JumpUnless:
    if (regs[in.a].marks | regs[in.a].bits)
      return nextIf(!regs[in.a].marks);
    [[fallthrough]];
  case Op::Jump:
    if (context.steps > context.stepLimit)
      return nullptr;
    context.steps += &in + 1 - context.uncounted;
    return context.uncounted = context.code + in.imm;
  default:
    return nullptr;
  }
}

namespace {
/// The watchful ones are for runs with a FloatTracker, and for parallel loops,
/// which only the slow path begins and ends.
template <bool IsWatchful>
struct Handlers {
  /// Returns the instruction to go on with. That is `in` itself, with `steps`
  /// brought up to date and `uncounted` null, if it is left to the slow path.
  template <Op op>
  static const Instruction *handle(const Instruction *in, Register *regs,
                                   FastContext &context) {
    const Instruction *next = runOne(op, IsWatchful, *in, regs, context);
    if (LLVM_UNLIKELY(!next)) {
      context.steps += in + 1 - context.uncounted;
      context.uncounted = nullptr;
      return in;
    }
#if __has_cpp_attribute(clang::musttail)
    [[clang::musttail]] return of(next->op)(next, regs, context);
#else
    return next;
#endif
  }

  using Handler = const Instruction *(*)(const Instruction *, Register *,
                                         FastContext &);
  static Handler of(Op op) {
    static constexpr auto table = []<size_t... Ops>(
                                      std::index_sequence<Ops...>) {
      return std::array<Handler, sizeof...(Ops)>{
          &handle<static_cast<Op>(Ops)>...};
    }(std::make_index_sequence<static_cast<size_t>(Op::ObserveBlock) + 1>());
    return table[static_cast<size_t>(op)];
  }
};
} // namespace

const Instruction *assay::core::runFast(const Instruction *next,
                                        Register *registers,
                                        FastContext &context) {
  context.uncounted = next;
  auto *handlerOf = context.races.isActive() || context.floats
                        ? Handlers<true>::of
                        : Handlers<false>::of;
  while (context.uncounted)
    next = handlerOf(next->op)(next, registers, context);
  return next;
}
