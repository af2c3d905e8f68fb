// Finds data races between the iterations of parallel loops that run in turn.

#ifndef ASSAY_ORACLES_IR_RACEDETECTOR_H
#define ASSAY_ORACLES_IR_RACEDETECTOR_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <vector>

namespace assay::core {

class RaceDetector {
public:
  void beginLoop();
  void beginIteration();
  void endLoop();

  /// Accesses outside parallel loops need not be recorded.
  bool isActive() const { return !loops.empty(); }

  /// Records an access that is in bounds, and says whether it races.
  bool races(int32_t block, uint64_t offset, uint64_t size, bool isWrite,
             bool isAtomic, bool isPeek = false);
  /// A peek has met a write of another iteration, which is no race.
  bool showsOrder = false;

  /// Drops the history of a block that has ended.
  void forget(int32_t block) { histories.erase(block); }

private:
  /// Counts the iterations begun. Zero is before every loop.
  using Time = uint32_t;
  struct Loop {
    Time start, iteration;
  };
  /// When a byte was accessed, indexed by isWrite + 2 * isAtomic.
  struct History {
    Time times[4] = {}, peek = 0;
  };

  /// Whether `time` lies in an earlier iteration of a loop that still runs.
  bool isConcurrent(Time time) const;

  Time now = 0;
  llvm::SmallVector<Loop> loops;
  llvm::DenseMap<int64_t, std::vector<History>> histories;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_RACEDETECTOR_H
