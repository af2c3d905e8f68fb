#include "tests/unit/oracles/smt/Programs.h"

#include "llvm/ADT/Sequence.h"
#include "gtest/gtest.h"

namespace assay::smt::test {

using core::BlockKind;
using core::Emitter;
using core::Format;
using core::InputSlot;
using core::Op;
using core::Scalar;

static Slots scalars(unsigned count, unsigned width) {
  return Slots(count, {InputSlot::Scalar, width, Format::Integer, {}, "n"});
}

static Scalar argument(Emitter &e, unsigned slot, unsigned width = 64) {
  return e.input(slot, width, e.i64(0));
}

/// Proves one program against another, both written by `body`.
static Result
provePair(const Slots &slots,
          llvm::function_ref<void(Emitter &, bool isTarget)> body) {
  return prove(programOf([&](Emitter &e) { body(e, false); }),
               programOf([&](Emitter &e) { body(e, true); }), slots);
}

static bool mentions(llvm::StringRef text, llvm::StringRef part) {
  return text.contains(part);
}

TEST(Prover, ARandomProgramRefinesItself) {
  Slots slots = slotsOfRandomPrograms();
  unsigned judged = 0, judgedInRegisters = 0;
  auto isJudged = [](const Result &result) {
    return result.kind == Answer::Proved || result.kind == Answer::Bounded;
  };
  for (uint64_t seed = 0; seed < 100; ++seed) {
    core::Program source = randomProgram(seed, {.usesMemory = true});
    Result same = prove(source, source, slots, /*thorough=*/false);
    Result promoted = prove(source, randomProgram(seed), slots, false);
    ASSERT_NE(same.kind, Answer::Refuted) << seed;
    // The others are never defined.
    ASSERT_TRUE(isJudged(same) || mentions(same.detail, "no defined input"))
        << seed << ": " << same.detail;
    judged += isJudged(same);
    judgedInRegisters += isJudged(promoted);
  }
  EXPECT_GT(judged, 50U);
  EXPECT_GE(judgedInRegisters * 10, judged * 9);
}

TEST(Prover, NeverProvesAMutantThatTheInterpreterRefutes) {
  Slots slots = slotsOfRandomPrograms();
  unsigned wrong = 0, refuted = 0;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    core::Program source = randomProgram(seed, {.usesMemory = true});
    core::Program target =
        randomProgram(seed, {seed % 2 == 0, 1 + unsigned(seed % 23)});
    if (llvm::none_of(llvm::seq(20), [&](int index) {
          return differsOn(source, target, slots, someInput(index));
        }))
      continue;
    Result result = prove(source, target, slots, /*thorough=*/false);
    Answer::Kind kind = result.kind;
    // The loops are within any bound, but the inputs need not be.
    ASSERT_NE(kind, Answer::Proved) << seed;
    ASSERT_TRUE(kind != Answer::Bounded || mentions(result.detail, " from "))
        << seed;
    ++wrong;
    refuted += kind == Answer::Refuted;
  }
  EXPECT_GT(wrong, 25U);
  EXPECT_GT(refuted * 4, wrong);
}

TEST(Prover, FindsAFaultOnOneInputOfAll) {
  constexpr uint64_t needle = 0x1badc0de600df00d, factor = 0x9e3779b97f4a7c15;
  Result result = provePair(scalars(1, 64), [&](Emitter &e, bool isTarget) {
    Scalar x = argument(e, 0);
    Scalar isNeedle = e.eq(x * factor + 7, e.i64(needle * factor + 7));
    e.observe(0, isTarget ? e.select(isNeedle, e.i64(0), x) : x);
  });
  ASSERT_EQ(result.kind, Answer::Refuted);
  EXPECT_EQ(result.witness.listed[0][0].getZExtValue(), needle);
}

/// C += A * B, with the reduction in `parts` interleaved sums that start at 0.
static void matmul(Emitter &e, Scalar n, int64_t parts, Format format,
                   uint16_t flags = 0) {
  core::Scalars blocks;
  for (unsigned slot = 0; slot < 3; ++slot) {
    blocks.push_back(e.alloc(BlockKind::Argument, n * n * 4, 4));
    e.perform(Op::InputBlock, blocks.back(), slot);
  }
  auto at = [&](unsigned matrix, Scalar row, Scalar column) {
    return core::Pointer{blocks[matrix], (row * n + column) * 4};
  };
  auto apply = [&](Op onIntegers, Op onFloats, Scalar a, Scalar b) {
    return format == Format::Integer
               ? e.apply(onIntegers, a, b)
               : e.applyFloat(onFloats, {format, flags}, {a, b});
  };
  e.loopNest({e.i64(parts), n, n}, [&](llvm::ArrayRef<Scalar> index) {
    Scalar i = index[1], j = index[2], k = e.copy(index[0]);
    Scalar old = e.load(at(2, i, j), 32);
    Scalar sum = e.copy(parts > 1 ? e.constant(32, 0) : old);
    e.loopWhile([&] { return e.slt(k, n); },
                [&] {
                  Scalar a = e.load(at(0, i, k), 32),
                         b = e.load(at(1, k, j), 32);
                  e.assign(sum, apply(Op::Add, Op::FAdd, sum,
                                      apply(Op::Mul, Op::FMul, a, b)));
                  e.assign(k, k + parts);
                });
    e.store(at(2, i, j), parts > 1 ? apply(Op::Add, Op::FAdd, old, sum) : sum);
  });
  e.observeBlock(0, {blocks[2], e.i64(0)}, n * n, 32, format);
}

TEST(Prover, RegroupsSumsWithoutZ3) {
  for (Format format : {Format::Integer, core::formatF32}) {
    Result result = provePair(Slots(3, {InputSlot::Elements, 32, format}),
                              [&](Emitter &e, bool isTarget) {
                                matmul(e, e.i64(16), isTarget ? 3 : 1, format,
                                       isTarget ? 0 : core::Reassociate);
                              });
    EXPECT_EQ(result.kind, Answer::Proved);
    EXPECT_EQ(result.solverCalls, 0U);
    EXPECT_EQ(result.assumptions.size(), format != Format::Integer);
  }
}

TEST(Prover, RegroupsFloatsOnlyByTheFlagsOfTheSource) {
  Result result =
      provePair(Slots(3, {InputSlot::Scalar, 32, core::formatF32}),
                [&](Emitter &e, bool isTarget) {
                  auto add = [&](Scalar a, Scalar b, bool isLoose) {
                    return e.applyFloat(
                        Op::FAdd, {core::formatF32, uint16_t(isLoose)}, {a, b});
                  };
                  Scalar a = argument(e, 0, 32), b = argument(e, 1, 32),
                         c = argument(e, 2, 32);
                  e.observe(0,
                            isTarget ? add(a, add(b, c, true), true)
                                     : add(add(a, b, false), c, true),
                            core::formatF32);
                });
  EXPECT_TRUE(result.kind == Answer::Unknown || result.kind == Answer::Refuted);
}

TEST(Prover, UsesExactFloatsToFindAnInput) {
  Result result =
      provePair({{InputSlot::Scalar, 32, core::formatF32}}, [](Emitter &e,
                                                               bool isTarget) {
        auto number = [&](float value) {
          return e.constant(llvm::APInt::floatToBits(value));
        };
        Scalar sum = e.applyFloat(Op::FAdd, {core::formatF32},
                                  {argument(e, 0, 32), number(1)});
        e.observe(0, isTarget ? e.boolean(false)
                              : e.compareFloats(core::formatF32, core::Equal,
                                                sum, number(1234.5)));
      });
  ASSERT_EQ(result.kind, Answer::Refuted);
  ASSERT_EQ(result.witness.listed[0].size(), 1U);
  EXPECT_EQ(result.witness.listed[0][0].bitsToFloat(), 1233.5);
}

TEST(Prover, EnumeratesSizesThatAgree) {
  Slots slots(3, {InputSlot::Elements, 32});
  slots.insert(slots.end(), 12, {InputSlot::Size});
  Result result = provePair(slots, [](Emitter &e, bool isTarget) {
    for (unsigned slot = 4; slot < 15; ++slot)
      e.require(Op::Eq, argument(e, 3), argument(e, slot), "sizes differ");
    matmul(e, argument(e, 3), isTarget ? 2 : 1, Format::Integer);
  });
  EXPECT_EQ(result.kind, Answer::Bounded);
  EXPECT_EQ(result.detail, "dynamic sizes up to 8");
}

TEST(Prover, EnumeratesScalarsThatAreSizes) {
  Result result = provePair(scalars(1, 64), [](Emitter &e, bool isTarget) {
    Scalar n = argument(e, 0);
    e.require(Op::SLt, e.i64(0), n, "no elements");
    Scalar block = e.alloc(BlockKind::Heap, n * 8);
    e.loop(n, [&](Scalar i) { e.store({block, i * 8}, i * i); });
    e.observe(0, isTarget ? (n - 1) * (n - 1) : e.load({block, n * 8 - 8}, 64));
  });
  EXPECT_EQ(result.kind, Answer::Bounded);
  EXPECT_EQ(result.detail, "n from -1 to 8");
}

TEST(Prover, ProvesLoopsOnlyIfTheyEndWithinTheBound) {
  for (int64_t mask : {7, 1023}) {
    Result result = provePair(scalars(1, 64), [&](Emitter &e, bool isTarget) {
      Scalar n = argument(e, 0) & mask, sum = e.copy(e.i64(0));
      if (!isTarget)
        e.loop(n, [&](Scalar) { e.assign(sum, sum + 2); });
      e.observe(0, isTarget ? n + n : sum);
    });
    EXPECT_EQ(result.kind, mask == 7 ? Answer::Proved : Answer::Bounded);
    EXPECT_EQ(mentions(result.detail, "iterations"), mask != 7);
  }
}

TEST(Prover, BoundsRecursion) {
  auto countDown = [](Emitter &e) {
    Scalar n = e.addParameter(8);
    e.ifThen(e.isZero(n), [&] { e.ret(n); });
    e.ret(e.call(2, n - 1, 8).front() + 1);
  };
  core::Program source = programOf(
      [](Emitter &e) { e.observe(0, e.call(2, argument(e, 0, 8), 8).front()); },
      countDown);
  core::Program target =
      programOf([](Emitter &e) { e.observe(0, argument(e, 0, 8)); });
  EXPECT_EQ(prove(source, target, scalars(1, 8)).kind, Answer::Bounded);
}

TEST(Prover, RefutesATargetThatNeverEndsOnOneInput) {
  Result result = provePair(scalars(1, 64), [](Emitter &e, bool isTarget) {
    Scalar x = argument(e, 0);
    if (isTarget)
      e.loopWhile([&] { return e.eq(x, e.i64(123456789)); }, [] {});
    e.observe(0, x);
  });
  EXPECT_EQ(result.kind, Answer::Refuted);
}

TEST(Prover, ProvesNothingOfASourceThatIsNeverDefined) {
  Result result = provePair(scalars(1, 8), [](Emitter &e, bool isTarget) {
    Scalar x = argument(e, 0, 8);
    e.undefinedIf(e.ne(x * x, e.constant(8, 2)), "no square is 2");
    e.observe(0, x + isTarget);
  });
  EXPECT_EQ(result.kind, Answer::Unknown);
}

TEST(Prover, ExcludesOnlyWhatTheTargetReaches) {
  for (bool excludesFirst : {true, false}) {
    Result result = provePair(scalars(1, 64), [&](Emitter &e, bool isTarget) {
      Scalar x = argument(e, 0);
      if (isTarget && excludesFirst)
        e.excludeIf(e.slt(e.i64(5), x), "overflow");
      if (isTarget)
        e.undefinedIf(e.eq(x, e.i64(77)), "fault");
      if (isTarget && !excludesFirst)
        e.excludeIf(e.slt(e.i64(5), x), "overflow");
      e.observe(0, x);
    });
    EXPECT_EQ(result.kind, excludesFirst ? Answer::Proved : Answer::Refuted);
  }
}

TEST(Prover, LetsOnlyTheSourceBeUnspecified) {
  auto kindOf = [](llvm::function_ref<Scalar(Emitter &)> source,
                   llvm::function_ref<Scalar(Emitter &)> target) {
    return provePair({},
                     [&](Emitter &e, bool isTarget) {
                       e.observe(0, isTarget ? target(e) : source(e));
                     })
        .kind;
  };
  auto zero = [](Emitter &e) { return e.i64(0); };
  auto anything = [](Emitter &e) { return e.unspecified(64); };
  auto poison = [](Emitter &e) { return e.poison(64); };
  auto noBits = [](Emitter &e) {
    return e.extract(e.zext(e.unspecified(8), 128), 64, 64);
  };
  auto cancelled = [](Emitter &e) {
    Scalar x = e.unspecified(64);
    return (x + 1) - x - 1;
  };
  EXPECT_EQ(kindOf(anything, zero), Answer::Proved);
  EXPECT_EQ(kindOf(anything, poison), Answer::Proved);
  EXPECT_EQ(kindOf(noBits, poison), Answer::Proved);
  EXPECT_EQ(kindOf(zero, cancelled), Answer::Proved);
  EXPECT_EQ(kindOf(zero, anything), Answer::Refuted);
  EXPECT_EQ(kindOf(zero, poison), Answer::Refuted);
  EXPECT_EQ(kindOf(noBits, anything), Answer::Refuted);
}

TEST(Prover, MatchesEventsAcrossBranches) {
  for (int64_t edge : {0, 1}) {
    Result result = provePair(scalars(1, 64), [&](Emitter &e, bool isTarget) {
      Scalar x = argument(e, 0);
      if (isTarget)
        return e.observe(1, e.select(e.slt(x, e.i64(edge)), x * 3, x + 9));
      e.ifThen(
          e.isNegative(x), [&] { e.observe(1, x * 3); },
          [&] { e.observe(1, x + 9); });
    });
    EXPECT_EQ(result.kind, edge ? Answer::Refuted : Answer::Proved);
  }
}

TEST(Prover, DoesNotOverlookAPossibleRace) {
  for (bool mayRace : {false, true}) {
    Result result = provePair(scalars(1, 64), [&](Emitter &e, bool isTarget) {
      Scalar block = e.alloc(BlockKind::Heap, e.i64(4));
      Scalar isRare = e.eq(argument(e, 0), e.i64(99));
      auto loop = [&] {
        e.loop(e.i64(4), [&](Scalar i) {
          if (isTarget)
            e.beginIteration();
          e.ifThen(isRare, [&] {
            e.store({block, mayRace ? e.i64(0) : i}, e.constant(8, 1));
          });
        });
      };
      isTarget ? e.inParallel(loop) : loop();
      e.observe(0, e.load({block, e.i64(0)}, 8));
    });
    EXPECT_EQ(result.kind == Answer::Proved, !mayRace);
  }
}

TEST(Prover, ReadsOnlyWhatIsTouchedOfAHugeBuffer) {
  constexpr int64_t count = int64_t{1} << 30;
  Slots slots{{InputSlot::Scalar}, {InputSlot::Elements, 32}};
  for (bool forgetsTheStore : {false, true}) {
    Result result = provePair(slots, [&](Emitter &e, bool isTarget) {
      Scalar block = e.alloc(BlockKind::Argument, e.i64(4 * count));
      e.perform(Op::InputBlock, block, 1);
      Scalar index = argument(e, 0), five = e.constant(32, 5);
      e.require(Op::ULt, index, e.i64(count), "out of bounds");
      Scalar before = e.load({block, index * 4}, 32);
      e.store({block, e.i64(4000)}, five);
      if (!isTarget)
        e.observe(0, e.load({block, index * 4}, 32));
      else
        e.observe(0, forgetsTheStore
                         ? before
                         : e.select(e.eq(index, e.i64(1000)), five, before));
      if (!forgetsTheStore)
        e.observeBlock(0, {block, e.i64(0)}, e.i64(count), 32, Format::Integer);
    });
    // The interpreter cannot replay with so large a buffer.
    EXPECT_EQ(result.kind, forgetsTheStore ? Answer::Unknown : Answer::Proved);
  }
}

TEST(Prover, RegroupsFieldOps) {
  llvm::APInt prime = llvm::APInt::getOneBitSet(256, 255) - 19;
  for (Op inner : {Op::MulMod, Op::AddMod}) {
    Result result = provePair(
        Slots(3, {InputSlot::Scalar, 256, Format::Integer, prime}),
        [&](Emitter &e, bool isTarget) {
          Scalar a = argument(e, 0, 256), b = argument(e, 1, 256),
                 c = argument(e, 2, 256), p = e.constant(prime);
          e.observe(
              0, isTarget
                     ? e.apply(Op::MulMod, a, e.apply(inner, c, b, p), p)
                     : e.apply(Op::MulMod, e.apply(Op::MulMod, a, b, p), c, p));
        });
    EXPECT_EQ(result.kind,
              inner == Op::MulMod ? Answer::Proved : Answer::Refuted)
        << result.detail;
  }
}

TEST(Prover, FindsADefinedInput) {
  Slots slots{{InputSlot::Size}, {InputSlot::Scalar}};
  core::Program source = programOf([](Emitter &e) {
    e.require(Op::SLe, e.i64(100), argument(e, 0), "too small");
    e.require(Op::Eq, argument(e, 1) * 3, e.i64(3000003), "wrong key");
  });
  std::optional<core::Input> input =
      Prover().findDefinedInput(source, slots, /*thorough=*/true);
  ASSERT_TRUE(input);
  EXPECT_TRUE(input->listed[0][0].uge(100));
  EXPECT_EQ(input->listed[1][0].getZExtValue(), 1000001U);
}

} // namespace assay::smt::test
