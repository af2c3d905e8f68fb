#include "oracles/ir/BodyAnalysis.h"

#include "oracles/ir/Random.h"
#include "oracles/ir/Verifier.h"
#include "tests/unit/oracles/ir/OneFunction.h"

#include <gtest/gtest.h>

using namespace assay::core;
using namespace assay::core::test;

namespace {
/// Arithmetic on indices, and on variables that change between its steps.
struct RandomArithmetic {
  void write(unsigned depth) {
    size_t visible = values.size();
    for (unsigned count = 0; count < 7; ++count) {
      Scalar a = pick(), b = pick();
      auto inner = [&] { write(depth + 1); };
      switch (nextRandom(state) % (depth < 3 ? 10 : 7)) {
      case 0:
        values.push_back(a + b);
        break;
      case 1:
        values.push_back(a - b * 3);
        break;
      case 2:
        values.push_back(a * b);
        break;
      case 3:
        values.push_back(e.apply(Op::Shl, a, e.i64(2)) + 5);
        break;
      case 4:
        e.assign(values[nextRandom(state) % variables], a);
        break;
      case 5:
      case 6:
        e.observe(0, a);
        break;
      case 7:
        e.ifThen(e.slt(a, b), inner, inner);
        break;
      case 8: {
        Scalar start = e.copy(a), stride = e.copy(b);
        e.loop(e.i64(2), [&](Scalar index) {
          values.append({index, e.cursor(start, index, stride)});
          inner();
          values.pop_back_n(2);
        });
        break;
      }
      default: {
        Scalar left = e.copy(e.i64(2));
        e.loopWhile([&] { return ~e.isZero(left); },
                    [&] {
                      inner();
                      e.assign(left, left - 1);
                    });
      }
      }
    }
    values.resize(visible);
  }
  Scalar pick() { return values[nextRandom(state) % values.size()]; }

  static constexpr unsigned variables = 2;
  Emitter &e;
  uint64_t state;
  Scalars values{e.copy(inputAt(e, 0)), e.copy(inputAt(e, 1)), inputAt(e, 2)};
};
} // namespace

/// Makes each Observe show the recovered sum instead. Gives how many of those
/// are more than a register.
static unsigned observeSums(Function &function) {
  const Function original = function;
  BodyAnalysis analysis(original);
  unsigned expanded = 0;
  auto number = [&](uint64_t value) {
    return function.addConstant(llvm::APInt(64, value));
  };
  auto compute = [&](Op op, Reg a, Reg b) {
    Reg result = function.addRegister(64);
    function.body.push_back({function.instruction(op, result, a, b)});
    return result;
  };
  function.body.clear();
  for (const Statement &statement : original.body) {
    Statement copy = statement;
    if (statement.op == Op::Observe) {
      copy.a = number(0);
      for (auto term : analysis.sumOf(statement.a, statement).terms) {
        Reg product = number(term.coefficient);
        for (Reg reg : {term.factor, term.stride})
          product = reg ? compute(Op::Mul, product, reg) : product;
        copy.a = compute(Op::Add, copy.a, product);
        expanded += term.factor != statement.a;
      }
    }
    function.body.push_back(copy);
  }
  return expanded;
}

TEST(BodyAnalysis, ASumHasTheValueOfItsRegister) {
  unsigned expanded = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    Program program =
        programOf([&](Emitter &e) { RandomArithmetic{e, seed}.write(0); });
    ASSERT_EQ(llvm::toString(verify(program)), "") << seed;
    Program recovered = program;
    expanded += observeSums(recovered.functions[Program::entry]);
    Input input{.filling = Filling::Random, .seed = seed};
    ASSERT_EQ(run(recovered, input).observed, run(program, input).observed)
        << seed;
  }
  EXPECT_GT(expanded, 1000U);
}

TEST(BodyAnalysis, TellsAReductionFromWhatIsOnlyCarried) {
  Scalar sum, prefix, last;
  Program program = programOf([&](Emitter &e) {
    sum = e.copy(e.i64(0));
    prefix = e.copy(e.i64(0));
    last = e.copy(e.i64(0));
    e.loop(inputAt(e, 0), [&](Scalar index) {
      Scalar local = e.copy(index);
      e.assign(sum, e.smax(local, sum));
      e.assign(prefix, prefix + index);
      e.observe(0, prefix);
      e.assign(last, index);
    });
  });
  const Function &function = program.functions[Program::entry];
  auto loop = llvm::find_if(function.body, [](const Statement &statement) {
    return statement.op == Op::Loop;
  });
  std::vector<std::pair<Reg, std::optional<Op>>> found,
      expected{{sum.reg, Op::SMax}, {prefix.reg, {}}, {last.reg, {}}};
  for (auto [reg, reduction] : BodyAnalysis(function).carriedBy(*loop))
    found.emplace_back(reg, reduction);
  EXPECT_EQ(found, expected);
}
