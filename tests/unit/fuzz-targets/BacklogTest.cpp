#include "fuzz-targets/scheduling/Backlog.h"
#include "fuzz-targets/scheduling/FailureSampler.h"

#include <gtest/gtest.h>

using namespace assay;

namespace {
struct BacklogTest : testing::Test {
  void add(uint64_t index, const char *bucket, Traits traits, unsigned ops = 10,
           double notBefore = 0) {
    backlog.add({.record = {.index = index},
                 .bucket = bucket,
                 .traits = traits,
                 .ops = ops,
                 .notBefore = notBefore});
  }

  /// Reduces the next failure, at the cost of a second; -1 if none is due.
  int64_t reduce(double elapsed, bool onlyOwed = false) {
    std::optional<Task> next = backlog.take(elapsed, onlyOwed);
    if (!next)
      return -1;
    const FailedCase &failed = *next->failed;
    buckets.learn(failed.bucket, failed.bucket, failed.traits);
    backlog.charge(failed.bucket, {.findingId = failed.bucket, .seconds = 1});
    return failed.record.index;
  }

  Buckets buckets;
  Backlog backlog{buckets};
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

TEST_F(BacklogTest, ANewBucketIsReducedWhateverTheBudget) {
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
  add(0, "bucket", 0b011);
  EXPECT_EQ(reduce(0), 0);
  for (uint64_t index = 1; index < 5000; ++index)
    add(index, "bucket", index == 7 ? 0b110 : 0b111, index == 7 ? 99 : 10);
  EXPECT_EQ(reduce(100), 7);
}

TEST_F(BacklogTest, TheSmallestGoesFirst) {
  add(0, "bucket", 0b1, 30);
  add(1, "bucket", 0b1, 10);
  add(2, "bucket", 0b1, 20);
  EXPECT_EQ(reduce(0), 1);
}

TEST_F(BacklogTest, ASlowFailureWaitsForACheapOneButIsNeverLost) {
  add(0, "bucket", 0b1, 5, /*notBefore=*/100);
  EXPECT_EQ(reduce(1), -1);
  add(1, "bucket", 0b1, 50);
  EXPECT_EQ(reduce(2), 1);
  EXPECT_EQ(reduce(2, /*onlyOwed=*/true), -1);

  add(2, "other", 0b1, 5, /*notBefore=*/100);
  add(3, "third", 0b1, 5, /*notBefore=*/200);
  EXPECT_EQ(reduce(100), 2);
  EXPECT_EQ(reduce(100, /*onlyOwed=*/true), 3);
}

TEST_F(BacklogTest, AtTheEndTheCheapestGoesFirstWhateverItsBucket) {
  add(0, "a", 0b1, 5, /*notBefore=*/100);
  add(1, "b", 0b1, 50);
  add(2, "c", 0b1, 20);
  for (int64_t index : {2, 1, 0})
    EXPECT_EQ(reduce(1, /*onlyOwed=*/true), index);
}

TEST(Buckets, AFindingNeedsWhatAllItsCasesShare) {
  Buckets buckets;
  buckets.learn("bucket", "a", 0b0111);
  buckets.learn("bucket", "b", 0b1000);
  EXPECT_FALSE(buckets.guess("bucket", 0b0011).fits);
  buckets.learn("bucket", "a", 0b1011);

  Buckets restored;
  for (const BucketEntry &entry : buckets.entries())
    restored.learn(entry);
  EXPECT_TRUE(restored.guess("bucket", 0b0011).fits);
  EXPECT_EQ(restored.guess("bucket", 0b0011).id, "a");
  EXPECT_EQ(restored.guess("bucket", 0b1100).id, "b");
  EXPECT_EQ(restored.guess("other", 0b0011).id, "");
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
