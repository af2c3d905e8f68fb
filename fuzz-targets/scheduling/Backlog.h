// The failures of a timed campaign that may yet be reduced: a few for each way
// of failing, of which the most promising goes first.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_BACKLOG_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_BACKLOG_H

#include "fuzz-targets/scheduling/Assignment.h"
#include "fuzz-targets/scheduling/RepeatBudget.h"
#include "fuzz-targets/scheduling/Repeats.h"

#include <set>

namespace assay {

struct WaitingFailure {
  Failure failure;
  uint64_t index = 0;
  unsigned generator = 0;
  bool usedSolver = false;
  /// It is slow to reduce, so it waits for a cheaper one of its way until so
  /// many seconds of work have passed.
  double notBefore = 0;
};

class Backlog {
public:
  explicit Backlog(const Repeats &repeats) : repeats(repeats) {}

  /// Returns the failure that had to make room, if any.
  std::optional<WaitingFailure> add(WaitingFailure waiting);

  /// A failure of a way without a finding; else one that the budget covers
  /// after `elapsed` seconds of work. Unusual ones go first, then those of the
  /// way that has wasted the least time, then small ones.
  std::optional<WaitingFailure> take(double elapsed);

  /// A failure of a way without a finding, even if its time has not come.
  std::optional<WaitingFailure> takeOwed();

  /// Reports the reduction of a failure that take() gave.
  void charge(const std::string &way, double seconds, bool gaveNewFinding);

  std::vector<WaitingFailure> takeAll();

private:
  struct Queue {
    /// The oldest first.
    std::vector<WaitingFailure> failures;
    /// Those of which a failure has been reduced.
    std::set<unsigned> generators;
    double wasted = 0;
    unsigned freeTries = 3;
    /// Whether a reduction is under way, and whether that is off the budget.
    bool isBusy = false, isFree = false;
  };

  /// It is from a new generator, or lacks something that each finding needs.
  bool isUnusual(const Queue &queue, const WaitingFailure &waiting) const;

  bool isOwed(const std::string &way, const Queue &queue) const {
    return !repeats.knows(way) && queue.freeTries > 0;
  }
  WaitingFailure start(Queue &queue, size_t place, bool isFree);

  const Repeats &repeats;
  std::map<std::string, Queue> byWay;
  RepeatBudget budget;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_BACKLOG_H
