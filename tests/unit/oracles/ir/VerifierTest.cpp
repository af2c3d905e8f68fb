// The verifier names each kind of fault that is planted in a program.

#include "oracles/ir/Verifier.h"

#include "tests/unit/oracles/ir/OneFunction.h"

#include <gtest/gtest.h>

using namespace assay::core;
using namespace assay::core::test;

static void expectFault(const Program &program, llvm::StringRef fault) {
  std::string found = llvm::toString(verify(program));
  EXPECT_TRUE(llvm::StringRef(found).ends_with(fault))
      << "expected: " << fault.str() << "\nfound: " << found;
}

/// Has each kind of statement that the tests below damage.
static Program soundProgram() {
  Program program = programOf([](Emitter &e) {
    Scalar count = inputAt(e, 0), block = e.alloc(BlockKind::Heap, count, 8);
    e.require(Op::SLt, e.i64(0), count, "a test's reason");
    e.fillBytes({block, e.i64(0)}, count, e.constant(8, 0));
    e.inParallel([&] {
      e.loop(count, [&](Scalar index) {
        Pointer place{block, e.cursor(e.i64(0), index, e.i64(4))};
        e.beginIteration();
        Scalar old = e.load(place, 32);
        e.ifThen(
            e.isZero(old), [&] { e.observe(0, e.zext(old + 1, 64)); },
            [&] { e.applyFloat(Op::FSqrt, {formatF32}, old); });
      });
    });
    e.loopWhile([&] { return e.call(2, count, 1)[0]; }, [] {});
  });
  program.functions.emplace_back();
  Emitter callee(program, 2);
  callee.ret(callee.isZero(callee.addParameter(64)));
  return program;
}

TEST(Verifier, FindsADamagedStatement) {
  ASSERT_EQ(llvm::toString(verify(soundProgram())), "");
  struct Damage {
    Op victim;
    void (*apply)(Statement &);
    const char *fault;
  };
  const Damage damages[] = {
      {Op::Add, [](Statement &in) { in.a = 999; }, "no such register"},
      {Op::Add, [](Statement &in) { in.b = 0; },
       "number of operands or results"},
      {Op::Add, [](Statement &in) { in.c = in.a; },
       "number of operands or results"},
      {Op::Add, [](Statement &in) { in.width = 8; }, "has the wrong width"},
      {Op::Add, [](Statement &in) { in.operandWidth = 8; },
       "the width of a register"},
      {Op::Add, [](Statement &in) { in.imm = 1; }, "has an immediate"},
      {Op::Add, [](Statement &in) { in.a = in.dst; }, "may have no value"},
      {Op::Add, [](Statement &in) { in.dst = in.b; }, "assigns a constant"},
      {Op::Load, [](Statement &in) { in.b = in.a; }, "has the wrong width"},
      {Op::Load, [](Statement &in) { in.imm = 3; }, "no power of two"},
      {Op::ZExt, [](Statement &in) { in.op = Op::Extract; },
       "with its operands'"},
      {Op::FSqrt, [](Statement &in) { in.format = formatF64; },
       "of its format"},
      {Op::Require, [](Statement &in) { in.flags = 1; }, "no comparison"},
      {Op::Require, [](Statement &in) { in.imm = 9; }, "no such reason"},
      {Op::Observe, [](Statement &in) { in.imm = 9; }, "no such label"},
      {Op::Fill, [](Statement &in) { ++in.a; }, "has the wrong operands"},
      {Op::Fill, [](Statement &in) { in.a = 999; }, "is too short"},
      {Op::Call, [](Statement &in) { in.imm = 9; }, "no such function"},
      {Op::Call, [](Statement &in) { in.c = 0; }, "those of the callee"},
      {Op::Jump, [](Statement &in) { in.imm = 9; }, "no such target"},
      {Op::Place, [](Statement &in) { in.imm = 1; }, "has two places"},
      {Op::Loop, [](Statement &in) { in.flags = Reordered; }, "upwards from 0"},
      {Op::Cursor, [](Statement &in) { in.c = in.b; },
       "what its loop computes"},
      {Op::End, [](Statement &in) { in.op = Op::Else; }, "is in no If"},
      {Op::End, [](Statement &in) { in.op = Op::ParallelEnd; }, "that is open"},
      {Op::ParallelBegin, [](Statement &in) { in.op = Op::IterationBegin; },
       "in no parallel region"},
      {Op::ParallelEnd, [](Statement &in) { in.op = Op::IterationBegin; },
       "never closed"},
  };
  for (const Damage &damage : damages) {
    Program program = soundProgram();
    damage.apply(*llvm::find_if(
        program.functions[Program::entry].body,
        [&](const Statement &in) { return in.op == damage.victim; }));
    expectFault(program, damage.fault);
  }
  Program open = programOf([](Emitter &e) { inputAt(e, 0); });
  open.functions[Program::entry].body.pop_back();
  expectFault(open, "neither a Return nor a Jump");
}

TEST(Verifier, FindsAValueThatOneWayDoesNotAssign) {
  using Around = void (*)(Emitter &, Emitter::Body);
  const Around ways[] = {[](Emitter &e, Emitter::Body body) {
                           e.ifThen(e.isZero(inputAt(e, 0)), body);
                         },
                         [](Emitter &e, Emitter::Body body) {
                           e.ifThen(e.isZero(inputAt(e, 0)), [] {}, body);
                         },
                         [](Emitter &e, Emitter::Body body) {
                           e.loop(inputAt(e, 0), [&](Scalar) { body(); });
                         },
                         [](Emitter &e, Emitter::Body body) {
                           e.loopWhile([&] { return e.isZero(inputAt(e, 0)); },
                                       body);
                         }};
  for (Around around : ways)
    expectFault(programOf([&](Emitter &e) {
                  Scalar value;
                  around(e, [&] { value = inputAt(e, 1); });
                  e.observe(0, value);
                }),
                "may have no value");
}

TEST(Verifier, KeepsLoopsCounted) {
  for (bool changesIndex : {false, true})
    expectFault(programOf([&](Emitter &e) {
                  Scalar count = e.copy(inputAt(e, 0));
                  e.loop(count, [&](Scalar index) {
                    e.assign(changesIndex ? index : count, e.i64(7));
                  });
                }),
                "of a loop around it");
  expectFault(programOf([](Emitter &e) {
                Target after = e.newTarget();
                e.loop(inputAt(e, 0), [&](Scalar) { e.jump(after); });
                e.place(after);
              }),
              "leaves a loop or a parallel region");
}

TEST(Verifier, FindsAJumpThatGoesAstray) {
  for (bool goesBack : {false, true})
    expectFault(programOf([&](Emitter &e) {
                  Scalar condition = e.isZero(inputAt(e, 0));
                  Target inside = e.newTarget();
                  if (!goesBack)
                    e.jumpUnless(condition, inside);
                  e.ifThen(condition, [&] { e.place(inside); });
                  if (goesBack)
                    e.jumpUnless(condition, inside);
                }),
                "enters a branch of an If");
  expectFault(programOf([](Emitter &e) { e.jump(e.newTarget()); }),
              "has no place");
}
