// The failures of a timed campaign that are not known to be repeats: a few of
// each kind, of which the most promising is examined first. A reduction costs
// as much as hundreds of cases, so those that resemble a finding share a small
// budget.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_BACKLOG_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_BACKLOG_H

#include "fuzz-targets/scheduling/Task.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

namespace assay {

class Backlog {
public:
  /// If `keepsAll`, there is neither a budget nor a limit on a queue.
  Backlog(const Footprints &footprints, bool keepsAll)
      : footprints(footprints), keepsAll(keepsAll) {}

  /// Returns whether a failure had to make room.
  bool add(FailedCase failed);

  /// The examination of a failure with a new symptom; else of one that the
  /// budget covers after `elapsed` seconds of work. The best prospects go
  /// first, then those of the queue that has wasted the least time, then small
  /// ones. With `onlyOwed` it takes only the first kind, even before its time.
  std::optional<Task> take(double elapsed, bool onlyOwed = false);

  /// Reports the outcome of a task that take() gave.
  void charge(const Task &task, const TaskResult &result);

  size_t size() const { return waiting; }

private:
  /// What a failure is taken for, from the most promising on.
  enum Prospect {
    /// No finding has its symptom.
    New,
    /// It runs code that neither a right case nor an examined failure has.
    NewCode,
    /// The passes removed other ops than in any case that was reduced.
    OtherOps,
    Unexplained,
    Lookalike
  };

  struct Queue {
    /// The oldest first.
    std::vector<FailedCase> failures;
    double wasted = 0;
    unsigned freeTries = 3;
    /// The case that is being examined, and what it was taken for.
    std::optional<uint64_t> busyWith;
    Prospect kind = New;
  };

  bool hasOtherOps(const FailedCase &failed) const;
  bool hasNewCode(const FailedCase &failed) const;
  Prospect prospectOf(const FailedCase &failed, const Queue &queue) const;

  const Footprints &footprints;
  bool keepsAll;
  /// By the bucket, and the finding that its failures resemble.
  std::map<std::string, Queue> queues;
  size_t waiting = 0;
  /// The seconds that have gone to repeats, by what they were taken for.
  std::map<Prospect, double> spent;
  /// By the bucket: the kinds of op that were enough for one of its failures.
  std::map<std::string, std::vector<Traits>> sufficient;
  /// All FailedCase::newCode of the failures that were taken.
  llvm::DenseSet<uint64_t> examinedCode;
  /// Of the reductions that have led to a finding.
  unsigned reductions = 0;
  double meanSeconds = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_BACKLOG_H
