// What a campaign's jobs do next: which cases to run, and which of their
// failures are worth a reduction.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_PLAN_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_PLAN_H

#include "fuzz-targets/campaign/Campaign.h"
#include "fuzz-targets/scheduling/Repeats.h"
#include "reports/store/Results.h"
#include "reports/store/Store.h"

namespace assay {

/// What a plan reads, and the books that it keeps.
struct Books {
  const CaseStream &stream;
  const CampaignOptions &options;
  CampaignState state;
  Repeats repeats;
};

class Plan {
public:
  virtual ~Plan() = default;

  /// A task of at most `appetite` cases; nothing if none is due now.
  virtual std::optional<Task> next(unsigned appetite) = 0;

  /// Past the deadline: a reduction without which a failure would be lost.
  virtual std::optional<Task> owed() = 0;

  /// Books the outcome of a task that next() gave.
  virtual void finish(Task task, Harvest harvest) = 0;

  /// Settles what it can without another task.
  virtual void close() = 0;

  /// Notes how far the books go.
  virtual void mark(Checkpoint &checkpoint) const = 0;
};

/// For Assignment::solverEvery.
inline unsigned solverEvery(SolverUse use) {
  constexpr unsigned sample = 32;
  return use == SolverUse::Sample ? sample : use == SolverUse::All;
}

/// For a campaign that time limits: it steers, and reduces within a budget. It
/// starts after the cases of the `earlier` runs, with what they have learnt.
std::unique_ptr<Plan> makeTimedPlan(Books &books, const Results &earlier);

/// For `--cases` and `--shard`: no choice depends on time, or on which job or
/// shard has which case. It goes on from the run's checkpoint, if it has one.
std::unique_ptr<Plan> makeCountedPlan(Books &books);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_PLAN_H
