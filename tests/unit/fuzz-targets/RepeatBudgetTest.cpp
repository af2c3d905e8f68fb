#include "fuzz-targets/RepeatBudget.h"

#include <gtest/gtest.h>

using assay::RepeatBudget;

TEST(RepeatBudget, AFrequentKindDoesNotUseUpTheTimeOfOthers) {
  RepeatBudget budget;
  const RepeatBudget::Kind frequent{0, "crash"}, rare{1, "crash"};
  budget.record(frequent, "a", 0);
  EXPECT_EQ(budget.presume(frequent, 1), std::nullopt);
  budget.record(frequent, "a", 6);
  EXPECT_EQ(budget.presume(frequent, 10), "a");
  EXPECT_EQ(budget.presume(frequent, 12), std::nullopt);

  EXPECT_EQ(budget.presume(rare, 12), std::nullopt);
  budget.record(rare, "a", 1);
  EXPECT_EQ(budget.presume(rare, 12), std::nullopt);
  EXPECT_EQ(budget.presume(frequent, 12), "a");
}
