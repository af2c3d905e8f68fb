// The failures of a timed campaign that may yet be reduced: a few for each
// bucket, of which the most promising goes first. Only a reduction shows that a
// failure is a repeat, and one costs as much as hundreds of cases, so buckets
// that already have a finding share a budget.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_BACKLOG_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_BACKLOG_H

#include "fuzz-targets/scheduling/Buckets.h"
#include "fuzz-targets/scheduling/Task.h"

#include <set>

namespace assay {

class Backlog {
public:
  explicit Backlog(const Buckets &buckets) : buckets(buckets) {}

  /// Returns the failure that had to make room, if any.
  std::optional<FailedCase> add(FailedCase failed);

  /// The reduction of a failure whose bucket has no finding; else of one that
  /// the budget covers after `elapsed` seconds of work. Unusual ones go first,
  /// then those of the bucket that has wasted the least time, then small ones.
  /// With `onlyOwed` it takes only the first kind, even before its time.
  std::optional<Task> take(double elapsed, bool onlyOwed = false);

  /// Reports the outcome of a task that take() gave.
  void charge(const std::string &bucket, const TaskResult &result);

  std::vector<FailedCase> takeAll();

private:
  struct Queue {
    /// The oldest first.
    std::vector<FailedCase> failures;
    /// Those of which a failure has been reduced.
    std::set<unsigned> generators;
    double wasted = 0;
    unsigned freeTries = 3;
    /// Whether a reduction is under way, and whether that is off the budget.
    bool isBusy = false, isFree = false;
  };

  /// It is from a new generator, or lacks something that each finding needs.
  bool isUnusual(const Queue &queue, const FailedCase &failed) const;
  Task start(Queue &queue, size_t place, bool isFree);

  const Buckets &buckets;
  std::map<std::string, Queue> queues;
  /// The seconds that count against the budget.
  double spent = 0;
  /// Of the reductions that have led to a finding.
  unsigned reductions = 0;
  double meanSeconds = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_BACKLOG_H
