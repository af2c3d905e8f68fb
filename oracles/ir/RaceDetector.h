// Finds data races between the iterations of parallel loops, and between tasks,
// all of which run in turn.

#ifndef ASSAY_ORACLES_IR_RACEDETECTOR_H
#define ASSAY_ORACLES_IR_RACEDETECTOR_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <vector>

namespace assay::core {

class RaceDetector {
public:
  void beginLoop();
  void beginIteration();
  void endLoop();

  void beginTask();
  void endTask();
  uint64_t signal();
  void await(uint64_t signal);

  /// Accesses need not be recorded while nothing runs beside them.
  bool isActive() const { return hasCompany; }
  /// What `races` has found.
  const char *describeRace() const {
    return loops.empty()
               ? "data race between two tasks"
               : "data race between the iterations of a parallel loop";
  }

  /// Records an access that is in bounds, and says whether it races.
  bool races(int32_t block, uint64_t offset, uint64_t size, bool isWrite,
             bool isAtomic, bool isPeek = false);
  /// A peek has met a write of another iteration, which is no race.
  bool showsOrder = false;

  /// Drops the history of a block that has ended.
  void forget(int32_t block) { histories.erase(block); }

private:
  /// Counts iterations, tasks and signals. Zero is before every loop.
  using Time = uint32_t;
  struct Loop {
    Time start, iteration;
  };
  /// When a byte was accessed, indexed by isWrite + 2 * isAtomic.
  struct History {
    Time times[4] = {}, peek = 0;
    /// Its place in `crowds` plus one, or 0.
    uint32_t crowd = 0;
  };
  /// Further accesses of a byte by tasks, each of which may be awaited alone.
  using Crowd = std::array<std::vector<Time>, 4>;

  /// The times from the first of a pair to before its second. They are sorted.
  using Spans = llvm::SmallVector<std::pair<Time, Time>, 1>;
  /// A point of the run, with the earlier times that do not come before it.
  struct Moment {
    Time time;
    Spans unordered;
  };

  /// Forgets all accesses once nothing can race with them.
  void settle();
  /// Whether `time` lies in an earlier iteration of a loop that still runs, or
  /// in a task that has not been awaited.
  bool isConcurrent(Time time) const;
  bool hasConcurrent(const History &byte, unsigned kind) const;
  void record(History &byte, unsigned kind);

  Time now = 0, lastAccess = 0;
  bool hasCompany = false;
  Spans unordered;
  std::vector<Moment> tasks, signals;
  llvm::SmallVector<Loop> loops;
  llvm::DenseMap<int64_t, std::vector<History>> histories;
  std::vector<Crowd> crowds;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_RACEDETECTOR_H
