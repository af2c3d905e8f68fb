// The scheduler of a campaign that may steer: one that only time limits, or
// whose choices an engine makes.

#include "fuzz-targets/scheduling/Backlog.h"
#include "fuzz-targets/scheduling/Scheduler.h"
#include "fuzz-targets/scheduling/Steering.h"

using namespace assay;

namespace {
class TimedScheduler : public Scheduler {
public:
  TimedScheduler(const CaseStream &stream, const CampaignOptions &options,
                 Statistics &statistics, const Results &earlier);

  std::optional<Task> next(unsigned maxCases) override;
  std::optional<Task> owed() override {
    return withFootprints(backlog.take(elapsed, /*onlyOwed=*/true));
  }
  void finish(Task task, TaskResult result) override;
  void close() override { statistics.untraced += backlog.size(); }
  Checkpoint checkpoint() const override {
    return {.nextCase = nextCase, .footprints = footprints.all};
  }

private:
  std::optional<Task> withFootprints(std::optional<Task> task) const {
    if (task)
      task->cases.footprints = footprints;
    return task;
  }

  Steering steering;
  Backlog backlog{footprints, options.known != nullptr};
  uint64_t nextCase = 0, casesLeft = UINT64_MAX;
  /// The time that all jobs have worked.
  double elapsed = 0;
};
} // namespace

TimedScheduler::TimedScheduler(const CaseStream &stream,
                               const CampaignOptions &options,
                               Statistics &statistics, const Results &earlier)
    : Scheduler(stream, options, statistics),
      steering(stream.generators(), options.solver == SolverUse::All) {
  if (options.cases)
    casesLeft = llvm::divideCeil(*options.cases, options.shards);
  uint64_t casesBefore = 0;
  for (const auto &[id, run] : earlier.runs) {
    if (run.description == options.description) {
      casesBefore += run.tally.cases;
      nextCase = std::max({nextCase, casesBefore,
                           run.checkpoint ? run.checkpoint->nextCase : 0});
    }
    if (run.checkpoint && run.checkpoint->build == options.build)
      for (const Footprint &footprint : run.checkpoint->footprints)
        if (earlier.findings.contains(footprint.id))
          footprints.learn(footprint);
  }
}

std::optional<Task> TimedScheduler::next(unsigned maxCases) {
  if (std::optional<Task> task = backlog.take(elapsed))
    return withFootprints(task);
  // What must all be examined must not pile up.
  constexpr size_t maxWaiting = 4;
  if (casesLeft == 0 || (options.known && backlog.size() > maxWaiting))
    return owed();
  CaseRange range{
      .first = nextCase,
      .count = static_cast<unsigned>(std::min<uint64_t>(maxCases, casesLeft)),
      .weights = steering.weights(),
      .solver = options.solver,
      .patience = steering.patience(),
      .footprints = footprints};
  if (range.solver == SolverUse::Sample && !steering.solverHasTime())
    range.solver = SolverUse::Off;
  casesLeft -= range.count;
  nextCase += range.count;
  return Task{std::move(range)};
}

void TimedScheduler::finish(Task task, TaskResult result) {
  elapsed += result.seconds;
  for (const CaseRecord &record : result.records) {
    statistics.add(record, stream);
    steering.learn(record);
  }
  for (FailedCase &failed : result.failures) {
    const CaseRecord &record = failed.record;
    // Each step of its reduction is as slow; but that of a hang is cut short.
    if (steering.isSlowFailure(record) && record.verdict != Verdict::Hang)
      failed.notBefore = elapsed + 100 * record.seconds * record.seconds;
    if (auto match = footprints.match(failed.tracks);
        match.kind == Footprints::Match::Repeat)
      ++statistics.findings[match.id].count;
    // An engine does not give a case twice.
    else if ((stream.hasEngine() && !failed.hasText() && !failed.mutant) ||
             backlog.add(std::move(failed)))
      ++statistics.untraced;
  }
  if (!task.failed)
    return;

  backlog.charge(task, result);
  ++(result.findingId.empty() ? statistics.untraced
                              : statistics.findings[result.findingId].count);
  for (const Footprint &footprint : result.footprints)
    footprints.learn(footprint);
  if (result.isDistinct)
    steering.reward(task.failed->record.generator);
}

std::unique_ptr<Scheduler>
assay::makeTimedScheduler(const CaseStream &stream,
                          const CampaignOptions &options,
                          Statistics &statistics, const Results &earlier) {
  return std::make_unique<TimedScheduler>(stream, options, statistics, earlier);
}
