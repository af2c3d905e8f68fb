// Flat code does what the structure says.

#include "oracles/ir/Random.h"
#include "tests/unit/oracles/ir/OneFunction.h"

#include <gtest/gtest.h>

using namespace assay::core;
using namespace assay::core::test;
using Numbers = std::vector<int64_t>;

static Ran indicesOf(unsigned width, int64_t lower, int64_t upper, int64_t step,
                     uint16_t flags, unsigned variant = 0) {
  return run(programOf([&](Emitter &e) {
               e.loop({e.constant(width, lower), e.constant(width, upper),
                       e.constant(width, step), flags},
                      [&](Scalar index) { e.observe(0, index); });
             }),
             {}, {.variant = variant});
}

TEST(Flatten, ALoopVisitsEachIndexOnceInEveryOrder) {
  uint64_t state = 0;
  for (unsigned round = 0; round < 300; ++round) {
    int64_t lower = static_cast<int64_t>(nextRandom(state) % 9) - 4;
    int64_t upper = static_cast<int64_t>(nextRandom(state) % 20) - 4;
    int64_t step = nextRandom(state) % 4 + 1;
    Numbers expected;
    for (int64_t index = lower; index < upper; index += step)
      expected.push_back(index);
    for (unsigned variant = 0; variant <= RunOptions::variants; ++variant) {
      SCOPED_TRACE(testing::Message() << lower << " to " << upper << " step "
                                      << step << ", variant " << variant);
      EXPECT_EQ(indicesOf(16, lower, upper, step, Parallel, variant).observed,
                expected);
      Numbers varied =
          indicesOf(16, lower, upper, step, Reordered, variant).observed;
      EXPECT_TRUE(std::ranges::is_permutation(varied, expected));
      EXPECT_EQ(varied == expected, variant % 2 == 0 || expected.size() < 2);
    }
  }
}

TEST(Flatten, TheSignOfALoopDecidesItsEndAndItsOverflow) {
  EXPECT_EQ(indicesOf(8, 120, 140, 10, Unsigned).observed,
            (Numbers{120, -126}));
  EXPECT_EQ(indicesOf(8, 120, 140, 10, 0).observed, Numbers{});
  EXPECT_EQ(indicesOf(8, 110, 127, 10, Unsigned).outcome.kind,
            Outcome::Returned);
  EXPECT_EQ(indicesOf(8, 110, 127, 10, 0).outcome.kind, Outcome::Excluded);
  EXPECT_EQ(indicesOf(8, 240, 255, 10, Unsigned).outcome.kind,
            Outcome::Excluded);
}

TEST(Flatten, ACursorFollowsItsIndex) {
  for (uint16_t flags : {Parallel, Reordered}) {
    Program program = programOf([&](Emitter &e) {
      Scalar start = e.copy(e.i64(100)), stride = e.copy(e.i64(10));
      e.loop(e.upTo(e.i64(2), flags), [&](Scalar row) {
        Scalar first = e.cursor(start, row, stride);
        e.loop(e.i64(2), [&](Scalar column) {
          e.observe(0, e.cursor(first, column, e.i64(3)));
        });
      });
    });
    EXPECT_EQ(run(program, {}, {.variant = 1}).observed,
              flags == Parallel ? (Numbers{100, 103, 110, 113})
                                : (Numbers{110, 113, 100, 103}));
  }
}
