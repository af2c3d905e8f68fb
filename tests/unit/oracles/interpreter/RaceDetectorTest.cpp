// Compares the race detector with a check of all pairs of accesses.

#include "oracles/ir/RaceDetector.h"
#include "oracles/ir/Random.h"

#include <bitset>
#include <gtest/gtest.h>

using namespace assay::core;

namespace {
struct LoggedAccess {
  /// For each loop around it, the loop's number and the iteration's.
  std::vector<std::pair<int, int>> path;
  uint64_t byte;
  bool isWrite, isAtomic;

  bool conflictsWith(const LoggedAccess &other) const {
    if (byte != other.byte || !(isWrite || other.isWrite) ||
        (isAtomic && other.isAtomic))
      return false;
    auto [own, theirs] = std::ranges::mismatch(path, other.path);
    return own != path.end() && theirs != other.path.end() &&
           own->first == theirs->first;
  }
};
} // namespace

TEST(RaceDetector, FindsExactlyTheFirstRace) {
  unsigned racyRuns = 0;
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    uint64_t state = seed;
    auto below = [&](uint64_t count) { return nextRandom(state) % count; };
    RaceDetector detector;
    std::vector<LoggedAccess> log;
    std::vector<std::pair<int, int>> path;
    for (int step = 0; step < 30; ++step) {
      uint64_t action = below(8);
      if (path.empty() || action == 0) {
        detector.beginLoop();
        detector.beginIteration();
        path.emplace_back(step, 0);
      } else if (action == 1) {
        detector.endLoop();
        path.pop_back();
      } else if (action < 4) {
        detector.beginIteration();
        ++path.back().second;
      } else {
        LoggedAccess access{path, below(6), below(4) == 0, below(3) == 0};
        bool races = std::ranges::any_of(log, [&](const LoggedAccess &other) {
          return access.conflictsWith(other);
        });
        ASSERT_EQ(
            detector.races(1, access.byte, 1, access.isWrite, access.isAtomic),
            races)
            << "seed " << seed;
        racyRuns += races;
        if (races)
          break;
        log.push_back(access);
      }
    }
  }
  EXPECT_GT(racyRuns, 200U);
  EXPECT_LT(racyRuns, 1800U);
}

TEST(RaceDetector, OrdersTasksBySignalsAlone) {
  using Steps = std::bitset<32>;
  unsigned racyRuns = 0;
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    uint64_t state = seed;
    auto below = [&](uint64_t count) { return nextRandom(state) % count; };
    RaceDetector detector;
    // The steps that come before each open task, and before each signal.
    std::vector<Steps> tasks(1);
    std::vector<std::pair<uint64_t, Steps>> signals;
    std::vector<std::pair<size_t, LoggedAccess>> log;
    for (size_t step = 0; step < Steps().size(); ++step) {
      uint64_t action = below(8);
      if (action == 0) {
        detector.beginTask();
        tasks.push_back(tasks.back());
      } else if (action < 3 && tasks.size() > 1) {
        signals.emplace_back(detector.signal(), tasks.back());
        detector.endTask();
        tasks.pop_back();
      } else if (action < 5 && !signals.empty()) {
        const auto &[signal, before] = signals[below(signals.size())];
        detector.await(signal);
        tasks.back() |= before;
      } else {
        LoggedAccess access{{}, below(3), below(3) == 0, false};
        bool races = std::ranges::any_of(log, [&](const auto &earlier) {
          return !tasks.back()[earlier.first] &&
                 earlier.second.byte == access.byte &&
                 (earlier.second.isWrite || access.isWrite);
        });
        ASSERT_EQ(detector.isActive() &&
                      detector.races(1, access.byte, 1, access.isWrite, false),
                  races)
            << "seed " << seed;
        racyRuns += races;
        if (races)
          break;
        log.emplace_back(step, access);
        tasks.back().set(step);
      }
    }
  }
  EXPECT_GT(racyRuns, 200U);
  EXPECT_LT(racyRuns, 1800U);
}
