// Turns a campaign's failing cases into stored findings. The folder is the
// memory of what is known, so all the jobs and runs that use it share that.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_FINDINGRECORDER_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_FINDINGRECORDER_H

#include "fuzz-targets/scheduling/Task.h"
#include "reducer/replay/KnownBugs.h"
#include "reports/store/Store.h"

namespace assay {

/// Each job of a campaign has one, in a process that runs no pass itself.
class FindingRecorder {
public:
  /// A reduction that is under way at `deadline` ends soon after it. If
  /// `isRepeatable`, it depends on its case alone, or else gives no finding.
  FindingRecorder(Judge &judge, FindingStore store, std::string runId,
                  Clock::time_point deadline, bool isRepeatable);

  /// Reduces `failed`, and stores its finding unless the folder has it. There
  /// is no finding if the case does not fail again, or outlasts `maxSeconds`.
  TaskResult record(const FailedCase &failed, llvm::StringRef origin,
                    std::optional<double> maxSeconds);

  Sandbox &sandbox() { return triage.sandbox; }

private:
  const Finding *stored(const std::string &signature, Verdict verdict);

  Triage triage;
  FindingStore store;
  std::string runId;
  Clock::time_point deadline;
  bool isRepeatable;
  /// The folder's findings that were signed by earlier rules.
  KnownBugs earlier;
  /// By today's signature; without their programs.
  std::map<std::string, Finding> met;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_FINDINGRECORDER_H
