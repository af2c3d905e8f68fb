// Turns a campaign's failing cases into stored findings. The folder is the
// memory of what is known, so all the jobs and runs that use it share that.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_FINDINGRECORDER_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_FINDINGRECORDER_H

#include "fuzz-targets/scheduling/Scheduler.h"
#include "reducer/replay/KnownBugs.h"
#include "reports/store/Store.h"

namespace assay {

/// Each job of a campaign has one, in a process that runs no pass itself.
class FindingRecorder {
public:
  /// A reduction that is under way at `deadline` ends soon after it. In a
  /// repeatable campaign it depends on its case alone, or else gives no
  /// finding.
  FindingRecorder(Judge &judge, const CampaignOptions &options,
                  FindingStore store, std::string runId,
                  Clock::time_point deadline);

  /// Tells which finding the failure of `task` belongs to, and stores that
  /// unless the folder has it. There is none if the case does not fail again,
  /// is not to be reduced, or outlasts its time.
  TaskResult record(const Task &task, llvm::StringRef origin);

  Sandbox &sandbox() { return triage.sandbox; }
  Locator &locator() { return triage.locator; }

private:
  std::optional<Diagnosis> diagnose(const Failure &failure,
                                    std::optional<double> maxSeconds);
  std::optional<Finding> findSameCause(const Diagnosis &diagnosis,
                                       const Footprints &footprints);

  const CampaignOptions &options;
  Triage triage;
  FindingStore store;
  std::string runId;
  Clock::time_point deadline;
  /// The findings of other runs in the folder, and those of `--known`.
  KnownBugs earlier{triage};
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_FINDINGRECORDER_H
