// An enclosure holds whatever a target may compute, and not much more.

#include "oracles/interpreter/Interpreter.h"
#include "oracles/ir/Emitter.h"
#include "oracles/ir/Flatten.h"
#include "oracles/ir/Libm.h"
#include "oracles/ir/Random.h"

#include "gtest/gtest.h"

using namespace assay::core;

namespace {
constexpr unsigned termsOfSum = 6;

/// A sum of products, and then some strict ops, which the seed picks.
struct SumProgram {
  /// A source may regroup the sum. A target has done so, in the order and with
  /// the fused ops that `shuffle` picks, or states that it may if that is 0.
  SumProgram(Format format, uint64_t seed, std::optional<uint64_t> shuffle,
             unsigned strictOps, unsigned terms = termsOfSum)
      : format(format),
        width(llvm::APFloat::getSizeInBits(semanticsOf(format))), state(seed) {
    program.functions.resize(2);
    program.labels.push_back({"result"});
    Emitter initializer(program, Program::initializer);
    initializer.ret({});
    Emitter e(program, Program::entry);
    uint16_t freedoms = Reassociate | Contract;
    FloatMode mode{format, !shuffle   ? freedoms
                           : *shuffle ? uint16_t(0)
                                      : stated(freedoms)};
    auto input = [&](unsigned index) {
      return e.input(0, width, e.i64(index));
    };
    uint64_t order = shuffle.value_or(0);
    bool isShuffled = order;
    Scalars parts;
    for (unsigned index = 0; index < terms; ++index) {
      Scalar a = input(2 * index), b = input(2 * index + 1);
      if (isShuffled && index && nextRandom(order) % 3 == 0)
        parts.back() = e.applyFloat(Op::FFma, mode, {a, b, parts.back()});
      else
        parts.push_back(e.applyFloat(Op::FMul, mode, {a, b}));
    }
    while (parts.size() > 1) {
      if (isShuffled)
        std::swap(parts.back(), parts[nextRandom(order) % parts.size()]);
      Scalar last = parts.pop_back_val();
      parts.back() = e.applyFloat(Op::FAdd, mode, {last, parts.back()});
    }
    Scalars values{parts[0], input(100)};
    for (unsigned step = 0; step < strictOps; ++step)
      values.push_back(strictOp(e, values[step ? values.size() - 1 : 0],
                                values[below(values.size())]));
    Scalar result = strictOps ? values.back() : parts[0];
    Pointer place{e.alloc(BlockKind::Heap, e.i64(8)), e.i64(0)};
    e.store(place, result);
    if (seed % 2)
      e.observeBlock(0, place, e.i64(width / 8), 8, Format::Integer);
    else
      e.observe(0, result, format);
    e.ret({});
    flatten(program);
  }

  uint64_t below(uint64_t count) { return nextRandom(state) % count; }

  Scalar strictOp(Emitter &e, Scalar a, Scalar b) {
    FloatMode mode{format};
    switch (below(8)) {
    case 0:
      return e.select(e.compareFloats(format, 1 + below(14), a, b), b,
                      e.floatConstant(format, 1));
    case 1: {
      Scalar whole = e.convert(
          Op::FToSI, mode,
          e.applyFloat(Op::FMul, mode, {a, e.floatConstant(format, 1024)}), 32);
      static constexpr Op ops[] = {Op::Add,  Op::Mul, Op::SMin, Op::SDiv,
                                   Op::AShr, Op::And, Op::UMax};
      return e.convert(
          Op::SIToF, mode,
          e.apply(ops[below(std::size(ops))], whole, e.constant(32, 3)), width);
    }
    case 2: {
      Pointer from{e.alloc(BlockKind::Heap, e.i64(16)), e.i64(0)};
      e.store(from, a);
      e.copyBytes(from + 8, from, e.i64(1 + below(8)));
      e.copyBytes(from + 9, from + 1, e.i64(7));
      return e.load(from + 8, width);
    }
    case 3:
      return e.applyFloat(Op::FAbs, mode, a) |
             (b & e.constant(llvm::APInt::getSignMask(width)));
    case 4:
    case 5: {
      uint64_t index = below(libmFunctions().size());
      return libmFunctions()[index].arity == 1
                 ? e.applyFloat(Op::FLibm, mode, a, index)
                 : e.applyFloat(Op::FLibm, mode,
                                below(2) ? Scalars{a, b} : Scalars{b, a},
                                index);
    }
    default: {
      auto op =
          static_cast<Op>(unsigned(Op::FAdd) +
                          below(unsigned(Op::FRound) - unsigned(Op::FAdd) + 1));
      Scalars operands = below(2) ? Scalars{a, b, a} : Scalars{b, a, b};
      operands.resize(op == Op::FFma                        ? 3
                      : op == Op::FSqrt || op == Op::FRound ? 1
                                                            : 2);
      return e.applyFloat(op, mode, operands, op == Op::FRound ? below(4) : 0);
    }
    }
  }

  Format format;
  unsigned width;
  uint64_t state;
  Program program;
};

struct Tally {
  unsigned wrong = 0, undecided = 0, enclosed = 0, compared = 0;

  void add(const SumProgram &source, const SumProgram &target,
           const Input &input, unsigned variant = 0) {
    std::vector<InputSlot> slots{
        {InputSlot::Elements, source.width, source.format}};
    Outcome actual =
        theirs.run(target.program, slots, input,
                   {.reading = Reading::Garbage, .variant = variant});
    auto compare = [&](bool encloses) {
      Outcome expected =
          own.run(source.program, slots, input, {.encloses = encloses});
      return compareTraces({source.program, own.trace(), expected.control},
                           {target.program, theirs.trace(), actual.control});
    };
    ++compared;
    TraceComparison plain = compare(false);
    EXPECT_FALSE(plain.mismatch);
    if (!plain.excuses)
      return;
    TraceComparison decided = compare(true);
    ++(decided.mismatch ? wrong : decided.excuses ? undecided : enclosed);
  }

  Interpreter own, theirs;
};
} // namespace

static Format formatNumber(uint64_t number) {
  return number % 3 == 0   ? formatF32
         : number % 3 == 1 ? formatF64
                           : formatOf(llvm::APFloat::IEEEhalf());
}

TEST(Enclosure, HoldsEveryGroupingThroughStrictOps) {
  Tally tally;
  for (uint64_t seed = 0; seed < 4000; ++seed) {
    Format format = formatNumber(seed);
    unsigned strictOps = seed % 5;
    SumProgram source(format, seed, std::nullopt, strictOps);
    SumProgram target(format, seed, seed % 7, strictOps);
    for (Filling filling : {Filling::Random, Filling::Random, Filling::Boundary,
                            Filling::Distinct, Filling::Small}) {
      tally.add(source, target, {{}, filling, 7 * seed + tally.compared},
                1 + tally.compared % RunOptions::variants);
      ASSERT_EQ(tally.wrong, 0U) << "seed " << seed;
    }
  }
  EXPECT_GT(tally.enclosed, 1000U);
  EXPECT_GT(tally.enclosed, 2 * tally.undecided);
}

TEST(Enclosure, LeavesOutASumThatLostATerm) {
  Tally tally;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Format format = seed % 4 < 2 ? formatF32 : formatF64;
    tally.add(SumProgram(format, seed, std::nullopt, 0),
              SumProgram(format, seed, 1 + seed, 0, termsOfSum - 1),
              {{}, seed % 3 ? Filling::Random : Filling::Distinct, seed});
  }
  EXPECT_EQ(tally.wrong, tally.compared);
}

TEST(Enclosure, ATargetUsesTheFreedomsThatItStates) {
  Tally tally;
  SumProgram source(formatF32, 0, std::nullopt, 0), target(formatF32, 0, 0, 0);
  for (uint64_t seed = 0; seed < 100; ++seed)
    tally.add(source, target, {{}, Filling::Random, seed}, 0);
  EXPECT_EQ(tally.enclosed, 0U);
  for (uint64_t seed = 0; seed < 100; ++seed)
    tally.add(source, target, {{}, Filling::Random, seed}, 1);
  EXPECT_GT(tally.enclosed, 20U);
}
