#include "oracles/ir/Random.h"
#include "tests/unit/oracles/smt/Programs.h"

namespace assay::smt::test {

using core::Op;
using core::Scalar;

namespace {
class RandomWriter {
public:
  RandomWriter(core::Emitter &e, uint64_t seed, Variant variant)
      : e(e), state(seed), variant(variant) {}

  void write() {
    using core::BlockKind;
    buffer = e.alloc(BlockKind::Argument, e.i64(bufferSize), 8);
    e.perform(Op::InputBlock, buffer, variableCount);
    scratch = e.alloc(BlockKind::Heap, e.i64(bufferSize), 8);
    home = e.alloc(BlockKind::Stack, e.i64(4 * variableCount), 4);
    for (unsigned index = 0; index < variableCount; ++index) {
      registers.push_back(e.copy(e.unspecified(32)));
      if (draw(6))
        set(index, e.input(index, 32, e.i64(0)));
    }
    for (unsigned count = 0; count < 5; ++count)
      statement(2);
    for (unsigned index = 0; index < variableCount; ++index)
      e.observe(0, get(index));
    for (Scalar block : {buffer, scratch})
      e.observeBlock(0, {block, e.i64(0)}, e.i64(bufferSize / 4), 32,
                     core::Format::Integer);
  }

  static constexpr unsigned variableCount = 3, bufferSize = 24;

private:
  unsigned draw(unsigned count) { return core::nextRandom(state) % count; }
  /// A decision that may be mutated, since no later one depends on it.
  unsigned vary(unsigned count) {
    return (draw(count) + (++decisions == variant.mutation)) % count;
  }
  template <typename T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[vary(choices.size())];
  }

  Scalar get(unsigned index) {
    return variant.usesMemory ? e.load({home, e.i64(4 * index)}, 32, 4)
                              : e.copy(registers[index]);
  }
  void set(unsigned index, Scalar value) {
    if (variant.usesMemory)
      e.store({home, e.i64(4 * index)}, value, 4);
    else
      e.assign(registers[index], value);
  }

  Scalar condition(unsigned depth) {
    Scalar a = value(depth), b = value(0);
    return e.apply(oneOf({Op::SLt, Op::ULt, Op::Ne, Op::SLe, Op::ULe, Op::Eq,
                          Op::SAddOverflows, Op::UAddOverflows}),
                   a, b);
  }
  Scalar smallNumber() {
    return draw(2) ? e.i64(vary(4)) : e.zext(value(0) & 3, 64);
  }
  core::Pointer place() {
    Scalar block = draw(4) ? oneOf({buffer, scratch})
                           : e.select(condition(0), buffer, scratch);
    Scalar offset = smallNumber();
    offset = offset * oneOf({1, 4, 4, 6});
    core::Pointer pointer{block, offset + vary(3)};
    return draw(8) ? pointer : e.pointerAt(e.address(pointer));
  }

  Scalar value(unsigned depth) {
    if (depth == 0)
      return draw(4) ? get(vary(variableCount))
                     : e.constant(32, oneOf({0, 1, 3, 8, 255, 0xff00, -1, -4}));
    Scalar a = value(depth - 1), b = value(draw(depth));
    switch (draw(12)) {
    case 0:
      return e.select(condition(0), a, b);
    case 1: {
      Scalar part = e.extract(a, 8 * vary(3), 1 + draw(16));
      return vary(2) ? e.sext(part, 32) : e.zext(part, 32);
    }
    case 2:
      return e.concat(e.extract(a, 8 * vary(3), 16),
                      e.extract(b, 8 * vary(3), 16));
    case 3: {
      Op op = oneOf({Op::Shl, Op::LShr, Op::AShr, Op::URem, Op::SDiv});
      return e.apply(op, a, e.constant(32, oneOf({1, 3, 8, 16, 31})));
    }
    case 4: {
      core::Pointer from = place();
      unsigned width = oneOf({5, 8, 16, 32});
      return e.zext(e.load(from, width, 1, vary(2)), 32);
    }
    case 5: {
      Scalar poisoned = e.poisonIf(condition(0), a);
      return vary(2) ? e.apply(Op::Freeze, poisoned) : poisoned;
    }
    case 6:
      return e.applyFloat(oneOf({Op::FAdd, Op::FMul, Op::FSub, Op::FMaxNum}),
                          {core::formatF32}, {a, b});
    case 7:
      return e.call(2, {a, b}, {32}).front();
    default:
      return e.apply(oneOf({Op::Add, Op::Sub, Op::Mul, Op::And, Op::Or, Op::Xor,
                            Op::SMin, Op::UMax}),
                     a, b);
    }
  }

  void statement(unsigned depth) {
    auto body = [&] {
      for (unsigned count = 1 + draw(2); count; --count)
        statement(depth - 1);
    };
    switch (draw(depth ? 13 : 9)) {
    case 0:
    case 1: {
      core::Pointer to = place();
      Scalar stored = value(1);
      unsigned width = oneOf({5, 8, 16, 32});
      return e.store(to, e.zext(stored, width), 1, vary(2));
    }
    case 2: {
      core::Pointer to = place(), from = place();
      return e.copyBytes(to, from, smallNumber() * 2);
    }
    case 3: {
      core::Pointer to = place();
      Scalar size = smallNumber();
      return e.fillBytes(to, size, e.zext(value(0), 8));
    }
    case 4:
      return e.observe(1, value(1));
    case 9:
    case 10:
      return e.ifThen(condition(1), body, body);
    case 11:
      return e.loop(smallNumber(), [&](Scalar) { body(); });
    case 12:
      return tangle(body);
    default:
      unsigned index = vary(variableCount);
      return set(index, value(2));
    }
  }

  /// A loop with two entries, two backward jumps and two exits.
  void tangle(core::Emitter::Body body) {
    core::Target first = e.newTarget(), second = e.newTarget(),
                 end = e.newTarget();
    Scalar fuel = e.copy(e.i64(2));
    auto burn = [&] {
      e.assign(fuel, fuel - 1);
      e.jumpUnless(e.sle(e.i64(0), fuel), end);
    };
    e.jumpUnless(condition(0), second);
    e.place(first);
    body();
    e.place(second);
    burn();
    e.jumpUnless(condition(0), first);
    body();
    e.jumpUnless(condition(0), second);
    e.place(end);
  }

  core::Emitter &e;
  uint64_t state;
  Variant variant;
  unsigned decisions = 0;
  Scalar buffer, scratch, home;
  core::Scalars registers;
};
} // namespace

core::Program randomProgram(uint64_t seed, Variant variant) {
  return programOf(
      [&](core::Emitter &e) { RandomWriter(e, seed, variant).write(); },
      [](core::Emitter &e) {
        Scalar a = e.addParameter(32), b = e.addParameter(32);
        e.ifThen(e.isNegative(a), [&] { e.ret(b); });
        e.undefinedIf(e.eq(b, e.constant(32, 2)), "a test's reason");
        e.ret(a + b);
      });
}

Slots slotsOfRandomPrograms() {
  Slots slots(RandomWriter::variableCount, {core::InputSlot::Scalar, 32});
  slots.push_back({core::InputSlot::Elements, 32});
  return slots;
}

} // namespace assay::smt::test
