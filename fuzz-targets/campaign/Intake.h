// Turns a campaign's failing cases into stored findings. The folder is the
// memory of what is known, so all the jobs and runs that use it share that.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_INTAKE_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_INTAKE_H

#include "fuzz-targets/scheduling/Assignment.h"
#include "reducer/replay/KnownBugs.h"
#include "reports/store/Store.h"

namespace assay {

/// Each job of a campaign has one, in a process that runs no pass itself.
class Intake {
public:
  /// A reduction that is under way at `deadline` ends soon after it. If
  /// `isRepeatable`, it depends on its case alone, or else gives no finding.
  Intake(Judge &judge, FindingStore store, std::string runId,
         Clock::time_point deadline, bool isRepeatable);

  /// Reduces `failure`, and stores its finding unless the folder has it. The
  /// sighting has no ID if the case cannot be read back, or if the reduction
  /// was cut short and `isOptional`.
  llvm::Expected<Sighting> trace(const Failure &failure, llvm::StringRef origin,
                                 bool isOptional);

  Workshop &workshop() { return triage.workshop; }

private:
  const Finding *stored(const std::string &signature, Verdict verdict);
  double optionalSeconds() const;

  Triage triage;
  FindingStore store;
  std::string runId;
  Clock::time_point deadline;
  bool isRepeatable;
  /// Of those that were not dropped.
  unsigned reductions = 0;
  double reductionSeconds = 0;
  /// The folder's findings that were signed by earlier rules.
  KnownBugs earlier;
  /// By today's signature; without their programs.
  std::map<std::string, Finding> met;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_INTAKE_H
