#include "fuzz-targets/scheduling/Backlog.h"
#include "fuzz-targets/scheduling/Census.h"

#include <gtest/gtest.h>

using namespace assay;

namespace {
struct BacklogTest : testing::Test {
  void add(uint64_t index, const char *way, Traits traits, unsigned ops = 10,
           double notBefore = 0) {
    backlog.add({.failure = {.traits = traits, .ops = ops, .way = way},
                 .index = index,
                 .notBefore = notBefore});
  }

  /// Reduces the next failure, at the cost of a second; -1 if none is due.
  int64_t reduce(double elapsed, bool isNew = false) {
    std::optional<WaitingFailure> next = backlog.take(elapsed);
    if (!next)
      return -1;
    const Failure &failure = next->failure;
    repeats.learn(failure.way, failure.way, failure.traits);
    backlog.charge(failure.way, 1, isNew);
    return next->index;
  }

  Repeats repeats;
  Backlog backlog{repeats};
};
} // namespace

TEST_F(BacklogTest, RepeatsGetAFewHundredthsOfTheTime) {
  unsigned reductions = 0;
  for (unsigned second = 0; second < 1000; ++second) {
    add(second, "frequent", 0b1);
    reductions += reduce(second) >= 0;
  }
  EXPECT_GT(reductions, 10U);
  EXPECT_LT(reductions, 50U);
}

TEST_F(BacklogTest, ANewWayIsReducedWhateverTheBudget) {
  add(0, "frequent", 0b1);
  add(1, "frequent", 0b1);
  add(2, "frequent", 0b1);
  EXPECT_EQ(reduce(0), 0);
  EXPECT_EQ(reduce(0), 1);
  EXPECT_EQ(reduce(0), -1);
  add(3, "rare", 0b1);
  EXPECT_EQ(reduce(0), 3);
}

TEST_F(BacklogTest, AFailureThatNoFindingExplainsOutlastsThousandsOfRepeats) {
  add(0, "way", 0b011);
  EXPECT_EQ(reduce(0), 0);
  for (uint64_t index = 1; index < 5000; ++index)
    add(index, "way", index == 7 ? 0b110 : 0b111, index == 7 ? 99 : 10);
  EXPECT_EQ(reduce(100), 7);
}

TEST_F(BacklogTest, TheSmallestGoesFirst) {
  add(0, "way", 0b1, 30);
  add(1, "way", 0b1, 10);
  add(2, "way", 0b1, 20);
  EXPECT_EQ(reduce(0), 1);
}

TEST_F(BacklogTest, ASlowFailureWaitsForACheapOneButIsNeverLost) {
  add(0, "way", 0b1, 5, /*notBefore=*/100);
  EXPECT_EQ(reduce(1), -1);
  add(1, "way", 0b1, 50);
  EXPECT_EQ(reduce(2), 1);
  EXPECT_FALSE(backlog.takeOwed());

  add(2, "other", 0b1, 5, /*notBefore=*/100);
  add(3, "third", 0b1, 5, /*notBefore=*/200);
  EXPECT_EQ(reduce(100), 2);
  EXPECT_EQ(backlog.takeOwed().value_or(WaitingFailure()).index, 3U);
}

TEST(Repeats, AFindingNeedsWhatAllItsCasesShare) {
  Repeats repeats;
  repeats.learn("way", "a", 0b0111);
  repeats.learn("way", "b", 0b1000);
  EXPECT_FALSE(repeats.guess("way", 0b0011).fits);
  repeats.learn("way", "a", 0b1011);

  Repeats restored;
  for (const Lesson &lesson : repeats.lessons())
    restored.learn(lesson);
  EXPECT_TRUE(restored.guess("way", 0b0011).fits);
  EXPECT_EQ(restored.guess("way", 0b0011).id, "a");
  EXPECT_EQ(restored.guess("way", 0b1100).id, "b");
  EXPECT_EQ(restored.guess("other", 0b0011).id, "");
}

TEST(Census, ShardsSelectWhatTheWholeDoesAndFewOfMany) {
  constexpr uint64_t cases = 50000, size = 512;
  for (uint64_t seed = 0; seed < 3; ++seed) {
    auto selected = [&](uint64_t shard, uint64_t shards) {
      Census census{size};
      std::set<uint64_t> indices;
      for (uint64_t index = 0; index < cases; ++index) {
        uint64_t luck = core::mixSeeds(seed + 2, index) % 20;
        std::string kind = index == cases / 2 ? "late" : "frequent";
        bool isOwn = index % shards == shard;
        if ((luck != 0 && kind != "late") || (!isOwn && index >= size))
          continue;
        if (census.selects(kind, index, 8) && isOwn)
          indices.insert(index);
        census.note(kind, index);
      }
      return indices;
    };
    std::set<uint64_t> whole = selected(0, 1), merged;
    for (uint64_t shard = 0; shard < 3; ++shard)
      merged.merge(selected(shard, 3));
    EXPECT_EQ(merged, whole);
    EXPECT_TRUE(whole.contains(cases / 2));
    EXPECT_GT(whole.size(), 20U);
    EXPECT_LT(whole.size(), 150U);
  }
}
