#include "fuzz-targets/scheduling/Steering.h"

#include <cmath>
#include <gtest/gtest.h>

using namespace assay;

namespace {
struct SteeringTest : testing::Test {
  /// The first generator's share of the cases, over the second's, once each has
  /// given a thousand cases like its record.
  double oddsAfter(CaseRecord first, CaseRecord second) {
    Steering steering({&left, &right});
    second.generator = 1;
    for (int i = 0; i < 1000; ++i) {
      steering.learn(first);
      steering.learn(second);
    }
    std::vector<unsigned> weights = steering.weights();
    EXPECT_GT(weights[1], 0U);
    return static_cast<double>(weights[0]) / weights[1];
  }

  Generator left{"left", "one"}, right{"right", "other"};
  CaseRecord useful{.verdict = Verdict::Tested, .seconds = 0.001};
};
} // namespace

TEST_F(SteeringTest, EqualGeneratorsGetEqualShares) {
  EXPECT_NEAR(oddsAfter(useful, useful), 1, 0.01);
}

TEST_F(SteeringTest, ProgramsThatStayUnchangedLoseTheirShare) {
  EXPECT_GT(
      oddsAfter(useful, {.verdict = Verdict::Unchanged, .seconds = 0.001}), 20);
}

TEST_F(SteeringTest, AKnownHangCannotEatTheTime) {
  EXPECT_GT(oddsAfter(useful, {.verdict = Verdict::Hang, .seconds = 2}), 20000);
}

TEST_F(SteeringTest, SlowFailuresAreWaitedForInAHundredthOfTheTime) {
  Steering steering({&left, &right});
  steering.learn(useful);
  EXPECT_EQ(steering.patience()[0], INFINITY);
  steering.learn({.verdict = Verdict::Hang, .seconds = 2});
  EXPECT_LT(steering.patience()[0], 1);
  EXPECT_EQ(steering.patience()[1], INFINITY);
  steering.learn({.generator = 1, .seconds = 200});
  EXPECT_EQ(steering.patience()[0], INFINITY);
}

TEST_F(SteeringTest, APassThatIsAlwaysSlowIsNotCutShort) {
  Steering steering({&left});
  steering.learn({.verdict = Verdict::Tested, .seconds = 1});
  steering.learn({.verdict = Verdict::InvalidIR, .seconds = 1.5});
  EXPECT_EQ(steering.patience()[0], INFINITY);
}

TEST_F(SteeringTest, TheSolverRestsOnceItHasHadItsShare) {
  Steering steering({&left});
  steering.learn({.usedSolver = true, .seconds = 1});
  EXPECT_FALSE(steering.solverHasTime());
  steering.learn({.seconds = 5});
  EXPECT_TRUE(steering.solverHasTime());
}

TEST_F(SteeringTest, AGeneratorWithNothingNewLosesTimeUntilItFindsSomething) {
  Steering steering({&left, &right});
  auto odds = [&] {
    std::vector<unsigned> weights = steering.weights();
    return static_cast<double>(weights[0]) / weights[1];
  };
  for (unsigned index = 0; index < 300; ++index) {
    CaseRecord record{.verdict = Verdict::Tested, .seconds = 0.1};
    steering.learn(record);
    record.generator = 1;
    record.changes.set(index);
    steering.learn(record);
  }
  EXPECT_LT(odds(), 0.2);
  steering.reward(0);
  EXPECT_GT(odds(), 0.9);
}
