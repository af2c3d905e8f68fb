#include "fuzz-targets/scheduling/Backlog.h"
#include "fuzz-targets/scheduling/FailureSampler.h"

#include <gtest/gtest.h>

using namespace assay;

namespace {
using Blocks = std::vector<uint64_t>;
using Match = Footprints::Match;

struct BacklogTest : testing::Test {
  void add(uint64_t index, const char *bucket, Blocks reached = {1},
           unsigned ops = 10, double notBefore = 0) {
    backlog.add({.record = {.index = index},
                 .bucket = bucket,
                 .tracks = {bucket, 0, std::move(reached), SIZE_MAX},
                 .ops = ops,
                 .notBefore = notBefore});
  }

  /// Reduces the next failure, at the cost of a second; -1 if none is due.
  int64_t reduce(double elapsed, bool onlyOwed = false) {
    std::optional<Task> next = backlog.take(elapsed, onlyOwed);
    if (!next)
      return -1;
    const FailedCase &failed = *next->failed;
    bool isNew = footprints.match(failed.tracks).id.empty();
    Footprint footprint{.id = std::to_string(failed.record.index),
                        .symptom = failed.bucket,
                        .blocks = failed.tracks.reached};
    if (isNew)
      footprints.learn(footprint);
    backlog.charge(*next, {.isNew = isNew,
                           .isDistinct = isNew,
                           .footprints = {footprint},
                           .seconds = 1});
    return failed.record.index;
  }

  Footprints footprints;
  Backlog backlog{footprints, /*keepsAll=*/false};
};
} // namespace

TEST_F(BacklogTest, LookalikesGetAFewHundredthsOfTheTime) {
  unsigned reductions = 0;
  for (unsigned second = 0; second < 1000; ++second) {
    add(second, "frequent");
    reductions += reduce(second) >= 0;
  }
  EXPECT_GT(reductions, 5U);
  EXPECT_LT(reductions, 50U);
}

TEST_F(BacklogTest, CodeThatOnlyFailuresRunGoesFirstButOnlyOnce) {
  add(0, "bucket");
  EXPECT_EQ(reduce(0), 0);
  add(1, "bucket", {2}, /*ops=*/20);
  for (unsigned index : {2, 3})
    backlog.add({.record = {.index = index},
                 .bucket = "bucket",
                 .tracks = {"bucket", 0, {2}, SIZE_MAX},
                 .ops = 30 + index,
                 .newCode = {77}});
  EXPECT_EQ(reduce(1000), 2);
  EXPECT_EQ(reduce(1000), 1);
}

TEST_F(BacklogTest, ANewSymptomIsReducedWhateverTheBudget) {
  for (uint64_t index : {0, 1, 2})
    add(index, "frequent");
  EXPECT_EQ(reduce(0), 0);
  EXPECT_EQ(reduce(0), 1);
  EXPECT_EQ(reduce(0), -1);
  add(3, "rare");
  EXPECT_EQ(reduce(0), 3);
}

TEST_F(BacklogTest, AFailureThatNoFindingExplainsOutlastsThousandsOfRepeats) {
  add(0, "bucket", {1, 2});
  EXPECT_EQ(reduce(0), 0);
  for (uint64_t index = 1; index < 5000; ++index)
    add(index, "bucket", index == 7 ? Blocks{2, 3} : Blocks{1, 2, 3},
        index == 7 ? 99 : 10);
  EXPECT_EQ(reduce(100), 7);
}

TEST_F(BacklogTest, TheSmallestGoesFirst) {
  add(0, "bucket", {1}, 30);
  add(1, "bucket", {1}, 10);
  add(2, "bucket", {1}, 20);
  EXPECT_EQ(reduce(0), 1);
}

TEST_F(BacklogTest, ASlowFailureWaitsForACheapOneButIsNeverLost) {
  add(0, "bucket", {1}, 5, /*notBefore=*/100);
  EXPECT_EQ(reduce(1), -1);
  add(1, "bucket", {1}, 50);
  EXPECT_EQ(reduce(2), 1);
  EXPECT_EQ(reduce(2, /*onlyOwed=*/true), -1);

  add(2, "other", {1}, 5, /*notBefore=*/100);
  add(3, "third", {1}, 5, /*notBefore=*/200);
  EXPECT_EQ(reduce(100), 2);
  EXPECT_EQ(reduce(100, /*onlyOwed=*/true), 3);
}

TEST(Backlog, WithKnownBugsEveryFailureIsExamined) {
  Footprints footprints{{{.id = "a", .symptom = "s"}}};
  Backlog backlog(footprints, /*keepsAll=*/true);
  for (uint64_t index = 0; index < 100; ++index)
    EXPECT_FALSE(backlog.add({.record = {.index = index}, .tracks = {"s"}}));
  for (uint64_t index = 0; index < 100; ++index) {
    std::optional<Task> task = backlog.take(0);
    ASSERT_TRUE(task);
    backlog.charge(*task, {.seconds = 1});
  }
  EXPECT_EQ(backlog.size(), 0U);
}

TEST(Footprints, OnlyADecisiveOneMakesARepeat) {
  Footprints known{
      {{.id = "a", .symptom = "s", .blocks = {1, 2}},
       {.id = "b", .symptom = "s", .blocks = {3}, .isDecisive = true}}};
  auto kind = [&](const char *symptom, Blocks reached, size_t traced = 2) {
    return known.match({symptom, 0, std::move(reached), traced}).kind;
  };
  EXPECT_EQ(kind("t", {3}), Match::New);
  EXPECT_EQ(kind("s", {1}), Match::Unexplained);
  EXPECT_EQ(kind("s", {1, 2}), Match::Lookalike);
  EXPECT_EQ(kind("s", {1, 2, 3}), Match::Repeat);
  EXPECT_EQ(kind("s", {1, 2}, /*traced=*/1), Match::Unexplained);
}

TEST(Footprints, AFailureThatMakesABetterReportIsNoRepeat) {
  Footprints known{
      {{.id = "a", .symptom = "s", .isDecisive = true, .rank = 2}}};
  EXPECT_EQ(known.match({"s", 2}).kind, Match::Repeat);
  EXPECT_EQ(known.match({"s", 1}).kind, Match::Unexplained);
}

TEST(FailureSampler, ShardsSelectWhatTheWholeDoesAndFewOfMany) {
  constexpr uint64_t cases = 50000, size = 512;
  for (uint64_t seed = 0; seed < 3; ++seed) {
    auto selected = [&](uint64_t shard, uint64_t shards) {
      FailureSampler sampler{size};
      std::set<uint64_t> indices;
      for (uint64_t index = 0; index < cases; ++index) {
        uint64_t luck = core::mixSeeds(seed + 2, index) % 20;
        std::string kind = index == cases / 2 ? "late" : "frequent";
        bool isOwn = index % shards == shard;
        if ((luck != 0 && kind != "late") || (!isOwn && index >= size))
          continue;
        if (sampler.selects(kind, index, 8) && isOwn)
          indices.insert(index);
        sampler.note(kind, index);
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
