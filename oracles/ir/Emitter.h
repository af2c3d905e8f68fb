// Writes the body of one core function, which must end in `ret` or `jump`.
// Integer constants fold as it goes, so static shapes cost nothing at run time.

#ifndef ASSAY_ORACLES_IR_EMITTER_H
#define ASSAY_ORACLES_IR_EMITTER_H

#include "oracles/ir/Program.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace assay::core {

class Emitter;

/// A register of the function that is being written.
struct Scalar {
  Emitter *emitter = nullptr;
  Reg reg = 0;
  unsigned width = 0;

  explicit operator bool() const { return emitter; }
};
using Scalars = llvm::SmallVector<Scalar, 4>;

/// A byte of a block.
struct Pointer {
  Scalar block, offset;
};

/// The format and the FloatFlags of a float op.
struct FloatMode {
  Format format;
  uint16_t flags = 0;
};

/// The indices of a counted loop: from `lower`, by `step`, while below `upper`.
struct Range {
  Scalar lower, upper, step;
  /// LoopFlags.
  uint16_t flags = 0;
  /// An increment that overflows is found after the body, not before it.
  bool checksLast = false;
};

/// A place in the code.
enum class Target : unsigned {};

class Emitter {
public:
  using Body = llvm::function_ref<void()>;
  using LoopBody = llvm::function_ref<void(Scalar index)>;
  using NestBody = llvm::function_ref<void(llvm::ArrayRef<Scalar> indices)>;

  Emitter(Program &program, unsigned function);
  Emitter(const Emitter &) = delete;

  /// What the next instructions are made from.
  const void *origin = nullptr;

  // Constants.
  Scalar constant(const llvm::APInt &value);
  /// `value`, truncated or sign-extended.
  Scalar constant(unsigned width, int64_t value);
  Scalar i64(int64_t value) { return constant(64, value); }
  Scalar boolean(bool value) { return constant(1, value); }
  Scalar poison(unsigned width);
  Scalar unspecified(unsigned width);
  /// Null unless `value` is a constant. Valid until the next constant is made.
  const llvm::APInt *constantOf(Scalar value) const;
  /// The signed value of a constant that fits 64 bits.
  std::optional<int64_t> knownInt(Scalar value) const;

  // Integers. The operators below give + - * & | ^ ~ as well.
  /// A pure op with one to three operands of one width, such as Op::SDiv.
  Scalar apply(Op op, Scalar a, Scalar b = {}, Scalar c = {});
  Scalar eq(Scalar a, Scalar b) { return apply(Op::Eq, a, b); }
  Scalar ne(Scalar a, Scalar b) { return apply(Op::Ne, a, b); }
  Scalar slt(Scalar a, Scalar b) { return apply(Op::SLt, a, b); }
  Scalar sle(Scalar a, Scalar b) { return apply(Op::SLe, a, b); }
  Scalar ult(Scalar a, Scalar b) { return apply(Op::ULt, a, b); }
  Scalar ule(Scalar a, Scalar b) { return apply(Op::ULe, a, b); }
  Scalar smin(Scalar a, Scalar b) { return apply(Op::SMin, a, b); }
  Scalar smax(Scalar a, Scalar b) { return apply(Op::SMax, a, b); }
  Scalar isZero(Scalar a) { return eq(a, constant(a.width, 0)); }
  Scalar isAllOnes(Scalar a) { return eq(a, constant(a.width, -1)); }
  Scalar isNegative(Scalar a) { return slt(a, constant(a.width, 0)); }
  Scalar isSignedMin(Scalar a);
  /// Signed division, rounding down or up. They check nothing.
  Scalar floorDiv(Scalar a, Scalar b);
  Scalar ceilDiv(Scalar a, Scalar b);
  Scalar select(Scalar condition, Scalar ifTrue, Scalar ifFalse);
  /// Extends or truncates to `width`.
  Scalar zext(Scalar a, unsigned width);
  Scalar sext(Scalar a, unsigned width);
  Scalar extract(Scalar a, unsigned lowBit, unsigned width);
  Scalar concat(Scalar high, Scalar low);
  Scalar poisonIf(Scalar condition, Scalar value);
  Scalar mix(uint64_t function, unsigned width, Scalar a, Scalar b);
  /// The same for a function that the world outside may define as it likes.
  Scalar mixFreely(uint64_t function, unsigned width, Scalar a, Scalar b);

  // Floats.
  /// A float op whose result has the width of `a`, or one bit for FCompare.
  Scalar applyFloat(Op op, FloatMode mode, llvm::ArrayRef<Scalar> operands,
                    uint64_t imm = 0);
  /// FConvert, SIToF, UIToF, FToSI or FToUI, to `width` bits.
  Scalar convert(Op op, FloatMode mode, Scalar a, unsigned width,
                 uint64_t imm = 0);
  /// Whether the Ordering of a and b is among `orderings`.
  Scalar compareFloats(Format format, unsigned orderings, Scalar a, Scalar b) {
    return applyFloat(Op::FCompare, {format}, {a, b}, orderings);
  }
  /// `value`, rounded to `format`.
  Scalar floatConstant(Format format, double value);

  // Variables. Whatever was folded to a variable changes with it, so take a
  // `copy` to keep a value beyond the next assignment.
  Scalar variable(unsigned width);
  Scalar copy(Scalar value);
  Scalars copy(llvm::ArrayRef<Scalar> values);
  void assign(Scalar variable, Scalar value);
  /// Assigns all at once: `values` may name `variables`.
  void assign(llvm::ArrayRef<Scalar> variables, llvm::ArrayRef<Scalar> values);

  // Structured control. A body that can never run is not emitted.
  void ifThen(Scalar condition, Body then, Body otherwise = nullptr);
  void loopWhile(llvm::function_ref<Scalar()> condition, Body body);
  /// Every counted loop is made here. An increment that overflows is an
  /// `overflowIf`. Ops differ in when they need a positive step.
  void loop(const Range &range, LoopBody body);
  void requirePositiveStep(Scalar step, bool isUnsigned = false);
  /// Runs `body` for each point of the ranges, in row-major order.
  void loopOver(llvm::ArrayRef<Range> ranges, NestBody body);
  /// 0, 1, ... below the signed `count`.
  Range upTo(Scalar count, uint16_t flags = 0);
  void loop(Scalar count, LoopBody body) { loop(upTo(count), body); }
  void loopNest(llvm::ArrayRef<Scalar> sizes, NestBody body);
  /// `start + index * stride`. If it comes first in the loop of `index`, it
  /// costs one addition a turn. The loop must assign neither of the others.
  Scalar cursor(Scalar start, Scalar index, Scalar stride);
  /// A region in which a race between two iterations is undefined. `body` calls
  /// `beginIteration` before each.
  void inParallel(Body body);
  void beginIteration() { perform(Op::IterationBegin); }
  /// Runs `body` beside all that follows, and gives the signal of its end.
  Scalar inTask(Body body);
  Scalar signal() { return produce(Op::Signal, 64); }
  void await(Scalar signal) { perform(Op::Await, signal); }

  // Jumps and calls.
  Target newTarget();
  void place(Target target);
  void jump(Target target);
  void jumpUnless(Scalar condition, Target target);
  Scalar addParameter(unsigned width);
  Scalars call(unsigned function, llvm::ArrayRef<Scalar> arguments,
               llvm::ArrayRef<unsigned> resultWidths);
  void ret(llvm::ArrayRef<Scalar> results);

  // Checks. Each `reason` is a string literal.
  void undefinedIf(Scalar condition, const char *reason);
  /// Undefined unless the comparison holds. Use it on sizes and indices: the
  /// search for a defined input learns from the operands of a failure.
  void require(Op comparison, Scalar a, Scalar b, const char *reason);
  void excludeIf(Scalar condition, const char *reason);
  void giveUpIf(Scalar condition, const char *reason);
  /// Of an increment, a step or an affine expression. One that `wraps` has a
  /// meaning all the same.
  void overflowIf(Scalar condition, const char *reason, bool wraps = false);
  void haltIf(Scalar condition, const char *reason);
  Scalar isDefinite(Scalar a);

  // Memory.
  Scalar alloc(BlockKind kind, Scalar size, uint64_t alignment = 1);
  /// Tells the provers the shape of a new block, by Op::Dimension.
  void addDimension(Scalar block, Scalar size, uint64_t elementBytes);
  /// A block that only `growIf` replaces.
  Scalar allocStack(Scalar size);
  void growIf(Scalar isFull, Body move);
  Scalar load(Pointer from, unsigned width, uint64_t alignment = 1,
              uint16_t flags = 0);
  void store(Pointer to, Scalar value, uint64_t alignment = 1,
             uint16_t flags = 0);
  void copyBytes(Pointer to, Pointer from, Scalar size);
  void fillBytes(Pointer to, Scalar size, Scalar byte);
  Scalar sizeOf(Scalar block, Extent extent = Extent::All) {
    return produce(Op::SizeOf, 64, block, {}, static_cast<uint64_t>(extent));
  }
  Scalar hasKind(Scalar block, BlockKind kind) {
    return eq(produce(Op::KindOf, 8, block),
              constant(8, static_cast<int>(kind)));
  }
  /// Whether other threads may know the block: it is the caller's or a mutable
  /// global, or it has escaped.
  Scalar isShared(Scalar block);
  void restrict(Scalar block, Scalar size, Scalar isReadOnly);
  /// The slot after `slot` says which elements are poison, if `mayBePoison`.
  void inputBlock(Scalar block, unsigned slot, bool mayBePoison = false);
  Scalar isAligned(Pointer place, uint64_t alignment) {
    return produce(Op::IsAligned, 1, place.block, place.offset, alignment);
  }
  Scalar address(Pointer pointer);
  Pointer pointerAt(Scalar address);

  // Input and output.
  Scalar input(unsigned slot, unsigned width, Scalar index);
  void observe(unsigned label, Scalar value, Format format = Format::Integer);
  void observeBlock(unsigned label, Pointer first, Scalar count, unsigned width,
                    Format format);

  /// Any other op without a result, such as Free or SetLive.
  void perform(Op op, Scalar a = {}, uint64_t imm = 0);
  /// Any other op with a result, such as StackMark.
  Scalar produce(Op op, unsigned width, Scalar a = {}, Scalar b = {},
                 uint64_t imm = 0);

private:
  void append(const Instruction &instruction) {
    function.body.push_back({instruction, origin});
  }
  Scalar appendWithResult(Instruction instruction);
  Scalar appendPure(Op op, unsigned width, Scalar a, Scalar b = {},
                    Scalar c = {}, uint64_t imm = 0);
  Scalar simplify(Op op, Scalar a, Scalar b);
  void noteFreedoms(Op op, uint16_t flags);
  void check(Op op, Scalar condition, const char *reason);
  void checkIncrement(const Range &range, Scalar index);
  Reg addList(llvm::ArrayRef<Scalar> values);

  Program &program;
  Function &function;
  /// For each register, an index into function.constants, or -1.
  std::vector<int32_t> constantIndices;
  llvm::SmallDenseMap<std::pair<unsigned, uint64_t>, Reg, 32> narrowConstants;
};

#define ASSAY_SCALAR_OPERATOR(SYMBOL, OP)                                      \
  inline Scalar operator SYMBOL(Scalar a, Scalar b) {                          \
    return a.emitter->apply(Op::OP, a, b);                                     \
  }                                                                            \
  inline Scalar operator SYMBOL(Scalar a, int64_t b) {                         \
    return a.emitter->apply(Op::OP, a, a.emitter->constant(a.width, b));       \
  }
ASSAY_SCALAR_OPERATOR(+, Add)
ASSAY_SCALAR_OPERATOR(-, Sub)
ASSAY_SCALAR_OPERATOR(*, Mul)
ASSAY_SCALAR_OPERATOR(&, And)
ASSAY_SCALAR_OPERATOR(|, Or)
ASSAY_SCALAR_OPERATOR(^, Xor)
#undef ASSAY_SCALAR_OPERATOR

inline Scalar operator~(Scalar a) { return a ^ -1; }
inline Pointer operator+(Pointer pointer, Scalar bytes) {
  return {pointer.block, pointer.offset + bytes};
}
inline Pointer operator+(Pointer pointer, int64_t bytes) {
  return {pointer.block, pointer.offset + bytes};
}

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_EMITTER_H
