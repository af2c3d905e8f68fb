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
    return backlog.take(elapsed, /*onlyOwed=*/true);
  }
  void finish(Task task, TaskResult result) override;
  void close() override;
  Checkpoint checkpoint() const override {
    return {.nextCase = nextCase, .buckets = buckets.entries()};
  }

private:
  void presume(const FailedCase &failed);

  Steering steering;
  Backlog backlog{buckets};
  uint64_t nextCase = 0, casesLeft = UINT64_MAX;
  /// The time that all jobs have worked.
  double elapsed = 0;
  /// By bucket: the failures that left the backlog before it had a finding.
  std::map<std::string, uint64_t> orphans;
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
      for (const BucketEntry &entry : run.checkpoint->buckets)
        if (earlier.findings.contains(entry.id))
          buckets.learn(entry);
  }
}

std::optional<Task> TimedScheduler::next(unsigned maxCases) {
  if (std::optional<Task> task = backlog.take(elapsed))
    return task;
  if (casesLeft == 0)
    return owed();
  CaseRange range{
      .first = nextCase,
      .count = static_cast<unsigned>(std::min<uint64_t>(maxCases, casesLeft)),
      .weights = steering.weights(),
      .solver = options.solver,
      .patience = steering.patience()};
  if (range.solver == SolverUse::Sample && !steering.solverHasTime())
    range.solver = SolverUse::Off;
  casesLeft -= range.count;
  nextCase += range.count;
  return Task{std::move(range)};
}

/// Counts `failed` without a reduction.
void TimedScheduler::presume(const FailedCase &failed) {
  std::string id = buckets.guess(failed.bucket, failed.traits).id;
  ++(id.empty() ? orphans[failed.bucket] : statistics.findings[id].count);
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
    // An engine does not give a case twice.
    if (options.isGuided && !failed.hasText())
      presume(failed);
    else if (std::optional<FailedCase> dropped = backlog.add(std::move(failed)))
      presume(*dropped);
  }
  if (!task.failed)
    return;

  const FailedCase &failed = *task.failed;
  backlog.charge(failed.bucket, result);
  if (result.findingId.empty())
    return presume(failed);
  buckets.learn(failed.bucket, result.findingId, result.traits & failed.traits);
  statistics.findings[result.findingId].count +=
      1 + std::exchange(orphans[failed.bucket], 0);
  if (result.isNew)
    steering.reward(failed.record.generator);
}

void TimedScheduler::close() {
  for (const FailedCase &failed : backlog.takeAll())
    presume(failed);
  for (const auto &[bucket, count] : orphans)
    statistics.untraced += count;
}

std::unique_ptr<Scheduler>
assay::makeTimedScheduler(const CaseStream &stream,
                          const CampaignOptions &options,
                          Statistics &statistics, const Results &earlier) {
  return std::make_unique<TimedScheduler>(stream, options, statistics, earlier);
}
