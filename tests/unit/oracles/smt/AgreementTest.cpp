// The solver's side of each instruction means what the interpreter's does.

#include "oracles/interpreter/Interpreter.h"
#include "oracles/ir/Evaluate.h"
#include "oracles/smt/CaseSplit.h"
#include "oracles/smt/Comparison.h"
#include "oracles/smt/Executor.h"
#include "oracles/smt/Regroup.h"
#include "oracles/smt/Solver.h"
#include "oracles/smt/Valuation.h"
#include "tests/unit/oracles/smt/Programs.h"

#include "gtest/gtest.h"

namespace assay::smt::test {

using llvm::APFloat;
using llvm::APInt;

static std::vector<APInt> boundaryValues(unsigned width, Format format) {
  std::vector<APInt> values;
  if (format == Format::Integer) {
    for (const APInt &edge : {APInt::getZero(width), APInt::getSignMask(width)})
      values.insert(values.end(), {edge - 1, edge, edge + 1});
    values.push_back(APInt(64, width).zextOrTrunc(width));
    values.push_back(core::randomBits(width, 1));
    return values;
  }
  const llvm::fltSemantics &semantics = core::semanticsOf(format);
  for (const char *text :
       {"0", "-0", "1", "-1", "0.1", "2.5", "-0.5", "127.5", "128", "-128.5",
        "-129", "256", "inf", "-inf", "nan"})
    values.push_back(APFloat(semantics, text).bitcastToAPInt());
  values.push_back(APFloat::getLargest(semantics).bitcastToAPInt());
  values.push_back(APFloat::getSmallest(semantics, true).bitcastToAPInt());
  return values;
}

/// Each pure instruction on operands of `width` bits, and how many it has.
static std::vector<std::pair<core::Instruction, unsigned>>
allInstructions(unsigned width, Format format) {
  std::vector<std::pair<core::Instruction, unsigned>> all;
  auto add = [&](Op op, unsigned arity, unsigned result, uint64_t imm = 0) {
    all.push_back(
        {{op, format, 0, result, width, 0, 1, arity > 1, arity > 2, imm},
         arity});
  };
  auto addAll = [&](Op first, Op last, unsigned arity, unsigned result) {
    for (auto op = unsigned(first); op <= unsigned(last); ++op)
      add(static_cast<Op>(op), arity, result);
  };
  if (format == Format::Integer) {
    addAll(Op::Add, Op::UMax, 2, width);
    addAll(Op::Eq, Op::UMulOverflows, 2, 1);
    addAll(Op::PopCount, Op::TrailingZeros, 1, width);
    addAll(Op::ZExt, Op::SExt, 1, width + 3);
    add(Op::Extract, 1, (width + 1) / 2, width / 2);
    add(Op::Concat, 2, 2 * width);
    addAll(Op::AddMod, Op::PowMod, 3, width);
    add(Op::Freeze, 1, width);
    return all;
  }
  addAll(Op::FAdd, Op::FRem, 2, width);
  add(Op::FFma, 3, width);
  add(Op::FSqrt, 1, width);
  addAll(Op::FMinimum, Op::FMaxNum, 2, width);
  addAll(Op::SIToF, Op::UIToF, 1, width);
  addAll(Op::FNeg, Op::FAbs, 1, width);
  add(Op::FLibm, 1, width);
  for (unsigned result : {1, 8, 64})
    addAll(Op::FToSI, Op::FToUI, 1, result);
  for (uint64_t mode = 0; mode < 5; ++mode) {
    add(Op::FRound, 1, width, mode);
    add(Op::FConvert, 1, 16,
        core::Conversion{core::formatOf(APFloat::BFloat()),
                         static_cast<llvm::RoundingMode>(mode)}
            .imm());
  }
  for (unsigned orderings = 0; orderings < 16; ++orderings)
    add(Op::FCompare, 2, 1, orderings);
  return all;
}

static void
forEachCase(llvm::function_ref<void(const core::Instruction &, unsigned arity,
                                    llvm::ArrayRef<std::array<APInt, 3>>)>
                visit) {
  for (auto [width, format] : {std::pair(1U, Format::Integer),
                               {7, Format::Integer},
                               {64, Format::Integer},
                               {256, Format::Integer},
                               {16, core::formatOf(APFloat::IEEEhalf())},
                               {32, core::formatF32},
                               {64, core::formatF64}}) {
    std::vector<APInt> values = boundaryValues(width, format);
    for (auto [instruction, arity] : allInstructions(width, format)) {
      bool isModular = arity == 3 && format == Format::Integer;
      APInt none(1, 0), third = values[values.size() / 2];
      std::vector<std::array<APInt, 3>> cases;
      for (const APInt &a : values)
        for (const APInt &b : arity > 1 ? llvm::ArrayRef(values) : none)
          if (!isModular || (a.ult(third) && b.ult(third)))
            cases.push_back({a, b, arity > 2 ? third : none});
      SCOPED_TRACE(testing::Message()
                   << "op " << unsigned(instruction.op) << " on " << width
                   << " bits, imm " << instruction.imm);
      visit(instruction, arity, cases);
    }
  }
}

TEST(Agreement, Z3ComputesEveryOpAsTheInterpreterDoes) {
  Solver solver;
  unsigned checked = 0;
  forEachCase([&](const core::Instruction &instruction, unsigned,
                  llvm::ArrayRef<std::array<APInt, 3>> cases) {
    // These never reach Z3, or are uninterpreted there.
    if (llvm::is_contained({Op::Ne, Op::ULe, Op::SLe, Op::ZExt, Op::Freeze,
                            Op::PowMod, Op::FRem, Op::FFma, Op::FLibm},
                           instruction.op))
      return;
    Terms terms({});
    Term anyDiffers = never;
    for (const auto &[a, b, c] : cases) {
      core::Value expected = core::evaluate(instruction, core::Value(a),
                                            core::Value(b), core::Value(c));
      if (expected.isPoison())
        continue;
      // `intern` folds nothing.
      Term actual =
          terms.intern({instruction.op, instruction.format, instruction.width,
                        terms.constant(a), terms.constant(b), terms.constant(c),
                        instruction.imm});
      auto raw = [&](Op op, unsigned width, Term x, Term y) {
        return terms.intern({.op = op, .width = width, .a = x, .b = y});
      };
      Term known = raw(Op::Or, instruction.width, actual,
                       terms.constant(expected.unspecified));
      Term isRight = raw(Op::Eq, 1, known,
                         terms.constant(expected.bits | expected.unspecified));
      anyDiffers = terms.either(anyDiffers, terms.invert(isRight));
      ++checked;
    }
    EXPECT_EQ(solver.check(terms, {anyDiffers, Precision::Exact, ~0U}).kind,
              Outcome::Impossible);
  });
  EXPECT_GT(checked, 10'000U);
  EXPECT_GT(solver.calls, 200U);
}

static void expectSameValue(Symbols &symbols, const Symbol &actual,
                            const core::Value &expected,
                            const core::Input &input) {
  Terms &terms = symbols.terms;
  ASSERT_EQ(holdsOn(terms, actual.poison, input), expected.isPoison());
  if (expected.isPoison())
    return;
  APInt mask = valueOn(terms, symbols.maskOf(actual), input);
  ASSERT_TRUE(mask == expected.unspecified);
  ASSERT_TRUE((valueOn(terms, actual.bits, input) | mask) ==
              (expected.bits | mask));
}

TEST(Agreement, EveryOpSpreadsPoisonAndUnspecifiedBitsAlike) {
  forEachCase([&](core::Instruction instruction, unsigned arity,
                  llvm::ArrayRef<std::array<APInt, 3>> cases) {
    unsigned width = instruction.operandWidth;
    Slots slots(3, {core::InputSlot::Scalar, width});
    Terms terms(slots);
    Symbols symbols(terms);
    for (auto [index, operands] : llvm::enumerate(cases)) {
      core::Input input;
      std::array<core::Value, 3> values;
      std::array<Symbol, 3> arguments;
      for (unsigned slot = 0; slot < 3; ++slot) {
        values[slot] = core::Value(operands[slot]);
        if (slot >= arity)
          continue;
        input.set(slot, operands[slot]);
        // Constant operands meet the rules of the simplifier.
        arguments[slot] = {(index + slot) % 3 ? terms.input(slot, terms.i64(0))
                                              : terms.constant(operands[slot])};
        if (index % 7 == slot) {
          bool isZero = operands[slot].shl(1).isZero();
          values[slot].unspecified.setBit(
              isZero && index % 2 ? width - 1 : index / 7 % width);
          arguments[slot].mask = terms.constant(values[slot].unspecified);
        } else if (index % 23 == slot + 3) {
          values[slot].marks = core::Poison;
          arguments[slot].poison = always;
        }
      }
      instruction.flags = index % 5 ? 0 : core::NoSignedZeros;
      SCOPED_TRACE(testing::Message() << "case " << index);
      ASSERT_NO_FATAL_FAILURE(expectSameValue(
          symbols,
          symbols.evaluate(instruction, arguments[0], arguments[1],
                           arguments[2]),
          core::evaluate(instruction, values[0], values[1], values[2]), input));
    }
  });
}

static void expectSameTrace(Symbols &symbols, const smt::Run &run,
                            const core::Trace &trace,
                            const core::Input &input) {
  auto isLoose = [](Term) { return false; };
  Regrouper regroup(symbols.terms, isLoose, 1 << 20);
  size_t next = 0;
  for (const Observation &observation : run.trace) {
    if (!holdsOn(symbols.terms, observation.when, input))
      continue;
    ASSERT_LT(next, trace.entries.size());
    const core::Trace::Entry &entry = trace.entries[next++];
    for (uint64_t index = 0; index < entry.count; ++index) {
      Symbol element = observation.element(symbols, index);
      if (input.seed % 3 == 0)
        element.bits = regroup(element.bits);
      ASSERT_NO_FATAL_FAILURE(expectSameValue(
          symbols, element, trace.element(entry, index), input));
    }
  }
  ASSERT_EQ(next, trace.entries.size());
}

TEST(Agreement, ASymbolicRunStandsForEveryConcreteOne) {
  Slots slots = slotsOfRandomPrograms();
  core::Interpreter interpreter;
  unsigned defined = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    core::Program program = randomProgram(seed, {.usesMemory = seed % 2 == 0});
    Terms terms(slots);
    Symbols symbols(terms);
    Budget budget{10'000'000, 1'000'000, 4, 256};
    smt::Run run = Executor(program, symbols, budget)
                       .run(Assignment(slots.size()), Reading::Masked);
    ASSERT_EQ(run.failure, nullptr) << seed;
    for (uint64_t index = 0; index < 5; ++index) {
      SCOPED_TRACE(testing::Message()
                   << "seed " << seed << ", input " << index);
      core::Input input = someInput(seed + index);
      bool returns = interpreter.run(program, slots, input, {}).kind ==
                     core::Outcome::Returned;
      ASSERT_EQ(holdsOn(terms, completes(terms, run), input), returns);
      defined += returns;
      if (returns)
        ASSERT_NO_FATAL_FAILURE(
            expectSameTrace(symbols, run, interpreter.trace(), input));
    }
  }
  EXPECT_GT(defined, 500U);
}

TEST(Agreement, SplittingIntoCasesKeepsTheMeaningOfAFormula) {
  Slots slots = slotsOfRandomPrograms();
  unsigned changed = 0, held = 0;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    Terms terms(slots);
    Symbols symbols(terms);
    Budget budget{10'000'000, 1'000'000, 4, 256};
    core::Program source = randomProgram(seed);
    core::Program target = randomProgram(seed, {true, 1 + unsigned(seed % 23)});
    auto runOf = [&](const core::Program &program) {
      return Executor(program, symbols, budget)
          .run(Assignment(slots.size()), Reading::Masked);
    };
    smt::Run own = runOf(source), theirs = runOf(target);
    Comparison comparison = compareRuns(symbols, budget, own, theirs);
    int64_t visits = 20'000;
    auto cases =
        splitIntoCases(terms, comparison.wrong, comparison.sides, visits);
    if (!cases || cases->first == comparison.wrong)
      continue;
    ++changed;
    for (uint64_t index = 0; index < 20; ++index) {
      bool holds = holdsOn(terms, comparison.wrong, someInput(index));
      ASSERT_EQ(holdsOn(terms, cases->first, someInput(index)), holds) << seed;
      held += holds;
    }
  }
  EXPECT_GT(changed, 10U);
  EXPECT_GT(held, 20U);
}

} // namespace assay::smt::test
