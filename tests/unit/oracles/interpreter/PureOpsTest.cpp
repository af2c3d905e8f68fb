// Laws of the pure instructions: the interpreter's fast path gives what
// `evaluate` does, and bits that `evaluate` calls specified really are.

#include "oracles/interpreter/Interpreter.h"
#include "oracles/ir/Emitter.h"
#include "oracles/ir/Evaluate.h"
#include "oracles/ir/Flatten.h"
#include "oracles/ir/Random.h"

#include <gtest/gtest.h>

using namespace assay::core;
using llvm::APInt;

namespace {
/// A program that observes one instruction's result on two or three inputs.
struct OneOp {
  OneOp(Op op, unsigned width, Format format = Format::Integer) {
    program.functions.resize(2);
    Emitter initializer(program, Program::initializer),
        e(program, Program::entry);
    initializer.ret({});
    Scalars x;
    for (unsigned index = 0; index < 3; ++index) {
      bool readsInteger = op == Op::SIToF || op == Op::UIToF;
      slots.push_back(
          {InputSlot::Scalar, width, readsInteger ? Format::Integer : format});
      x.push_back(e.input(index, width, e.i64(0)));
    }
    bool isUnary = op >= Op::PopCount && op <= Op::TrailingZeros;
    Scalar result =
        op == Op::SIToF || op == Op::UIToF
            ? e.convert(op, {format}, x[0], width)
        : op >= Op::FNeg ? e.applyFloat(op, {format}, {x[0]})
        : isFloatOp(op)
            ? e.applyFloat(op, {format}, {x[0], x[1]},
                           op == Op::FCompare ? Less | Unordered : 0)
        : op == Op::SExt    ? e.sext(x[0], width + 3)
        : op == Op::ZExt    ? e.zext(x[0], width + 3)
        : op == Op::Extract ? e.extract(x[0], width / 2, (width + 1) / 2)
        : op == Op::Concat  ? e.concat(x[0], x[1])
                            : e.apply(op, x[0], isUnary ? Scalar() : x[1]);
    instruction = program.functions[Program::entry].body.back();
    program.labels.push_back({"result"});
    e.observe(/*label=*/0, result);
    e.ret({});
    flatten(program);
  }

  Value reference(const Value &a, const Value &b) const {
    Value none(APInt(1, 0));
    return evaluate(instruction, a, instruction.b ? b : none, none);
  }

  void expectAgreement(Filling filling, uint64_t seed) {
    Input input{{}, filling, seed};
    ASSERT_EQ(interpreter.run(program, slots, input, {}).kind,
              Outcome::Returned);
    Value fast = interpreter.trace().element(interpreter.trace().entries[0], 0);
    Value slow = reference(Value(input.element(slots[0], 0, 0)),
                           Value(input.element(slots[1], 1, 0)));
    SCOPED_TRACE(testing::Message()
                 << "op " << static_cast<int>(instruction.op) << " width "
                 << slots[0].width << " seed " << seed);
    EXPECT_EQ(fast.bits, slow.bits);
    EXPECT_EQ(fast.unspecified, slow.unspecified);
  }

  Program program;
  std::vector<InputSlot> slots;
  Instruction instruction;
  Interpreter interpreter;
};

std::vector<Op> opsBetween(Op first, Op last) {
  std::vector<Op> ops;
  for (int op = static_cast<int>(first); op <= static_cast<int>(last); ++op)
    ops.push_back(static_cast<Op>(op));
  return ops;
}
} // namespace

TEST(PureOps, FastPathAgreesOnIntegers) {
  for (Op op : opsBetween(Op::Add, Op::Concat))
    for (unsigned width : {2, 7, 32, 63, 64, 65}) {
      OneOp program(op, width);
      for (uint64_t seed = 0; seed < 150; ++seed)
        program.expectAgreement(seed % 3 ? Filling::Boundary : Filling::Random,
                                3 * seed);
    }
}

TEST(PureOps, FastPathAgreesOnFloats) {
  for (Op op : {Op::FAdd, Op::FSub, Op::FMul, Op::FDiv, Op::FMinimum,
                Op::FMaximum, Op::FMinNum, Op::FMaxNum, Op::FCompare, Op::FNeg,
                Op::FAbs, Op::SIToF, Op::UIToF})
    for (auto [format, width] : {std::pair{formatF32, 32}, {formatF64, 64}}) {
      OneOp program(op, width, format);
      for (uint64_t seed = 0; seed < 600; ++seed)
        program.expectAgreement(seed % 4 ? Filling::Boundary : Filling::Random,
                                3 * seed);
    }
}

TEST(PureOps, SpecifiedBitsDoNotDependOnUnspecifiedOnes) {
  uint64_t state = 1;
  auto draw = [&] { return randomBits(6, nextRandom(state)); };
  for (Op op : opsBetween(Op::Add, Op::Concat)) {
    OneOp program(op, 6);
    for (int round = 0; round < 300; ++round) {
      Value a(draw()), b(draw());
      a.unspecified = draw() & draw();
      b.unspecified = round % 2 ? draw() & draw() : APInt(6, 0);
      Value claimed = program.reference(a, b);
      Value other = program.reference(Value(a.bits ^ (draw() & a.unspecified)),
                                      Value(b.bits ^ (draw() & b.unspecified)));
      EXPECT_TRUE((claimed.bits ^ other.bits).isSubsetOf(claimed.unspecified))
          << "op " << static_cast<int>(op);
    }
  }
}
