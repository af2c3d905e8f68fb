// One of a campaign's parallel jobs. It keeps a worker in the case loop, finds
// out what each death of that worker means, and reduces the failures that the
// campaign hands back to it.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_FUZZJOB_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_FUZZJOB_H

#include "fuzz-targets/campaign/CaseLoop.h"
#include "fuzz-targets/campaign/FindingRecorder.h"
#include "isolation/SharedMemory.h"

namespace assay {

class FuzzJob {
public:
  FuzzJob(const CaseStream &stream, Judge &judge,
          const CampaignOptions &options, FindingStore store, std::string runId,
          Clock::time_point deadline);

  /// Stops early at the deadline, or when interrupted.
  TaskResult run(Task task);

private:
  struct LoopAnswer;

  LoopAnswer runLoop(const CaseRange &range, unsigned batchSize);
  CaseText printCurrentCase();
  double passSecondsNow(const CaseRange &range) const;
  std::optional<Reply<LoopAnswer>> awaitLoop(const CaseRange &range,
                                             unsigned batchSize);
  void receive(LoopAnswer answer, TaskResult &result);
  std::optional<Failure> examineDeath(const Death &death,
                                      const CaseRange &range,
                                      const std::optional<CaseText> &mutant);
  TaskResult runCases(const CaseRange &range);
  void dropOldFailures(TaskResult &result);
  TaskResult examine(Task task);

  const CaseStream &stream;
  Judge &judge;
  Clock::time_point deadline;
  double overtimeSeconds;
  bool isRepeatable;
  Baseline *baseline;
  /// Of the failures that the baseline was found not to have.
  llvm::StringSet<> newBuckets;
  SharedMemory<CaseLog> log;
  Worker worker;
  FindingRecorder recorder;
  uint64_t lastInvalidCase = 0;
  /// What each death has turned out to be, so that a repeat costs one restart.
  llvm::StringMap<Failure> knownDeaths;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_FUZZJOB_H
