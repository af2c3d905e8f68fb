// What a campaign's jobs do next: which cases to run, and which of their
// failures are worth a reduction.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_SCHEDULER_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_SCHEDULER_H

#include "fuzz-targets/scheduling/Statistics.h"
#include "reports/records/Results.h"

namespace assay {

class Baseline;
class KnownBugs;

struct CampaignOptions {
  std::string folder;
  /// All that decides the cases and their verdicts, as a command line.
  std::string description;
  /// From fingerprintOf().
  std::string build;
  /// With neither limit, it runs until it is interrupted.
  std::optional<double> seconds;
  std::optional<uint64_t> cases;
  /// It takes the cases whose number leaves the remainder `shard`.
  std::optional<uint64_t> shard;
  uint64_t shards = 1;
  unsigned jobs = 1;
  SolverUse solver = SolverUse::Sample;
  /// The cases follow from the coverage of earlier ones.
  bool isGuided = false;
  /// The bugs of `--known`. Each failure must then get its finding, since one
  /// that is left out might be new.
  KnownBugs *known = nullptr;
  /// A failure that it has too is only counted.
  Baseline *baseline = nullptr;

  /// How long after its time a campaign starts to examine what it owes.
  double overtimeSeconds() const {
    return known ? std::max(15.0, seconds.value_or(0) / 2) : 1;
  }

  /// Whether every case is known beforehand, so that nothing may steer.
  bool isRepeatable() const { return (cases || shard) && !isGuided; }
};

class Scheduler {
public:
  Scheduler(const CaseStream &stream, const CampaignOptions &options,
            Statistics &statistics)
      : stream(stream), options(options), statistics(statistics) {}
  virtual ~Scheduler() = default;

  /// A task of at most `maxCases` cases; nothing if none is due now.
  virtual std::optional<Task> next(unsigned maxCases) = 0;

  /// Past the deadline: a reduction without which a failure would be lost.
  virtual std::optional<Task> owed() = 0;

  /// Adds the outcome of one of its tasks to the statistics.
  virtual void finish(Task task, TaskResult result) = 0;

  /// Settles what it can without another task.
  virtual void close() = 0;

  /// Adds one of an earlier run, before the first task.
  void learn(const Footprint &footprint) { footprints.learn(footprint); }

  /// How far the statistics go, and what it has learnt on the way.
  virtual Checkpoint checkpoint() const = 0;

protected:
  const CaseStream &stream;
  const CampaignOptions &options;
  Statistics &statistics;
  Footprints footprints;
};

/// For a campaign that time limits: it steers, and reduces within a budget. It
/// starts after the cases of the `earlier` runs, with what they have learnt.
std::unique_ptr<Scheduler> makeTimedScheduler(const CaseStream &stream,
                                              const CampaignOptions &options,
                                              Statistics &statistics,
                                              const Results &earlier);

/// For `--cases` and `--shard`: no choice depends on time, or on which job or
/// shard has which case. It goes on from the run's checkpoint, if it has one.
std::unique_ptr<Scheduler> makeCountedScheduler(const CaseStream &stream,
                                                const CampaignOptions &options,
                                                Statistics &statistics);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_SCHEDULER_H
