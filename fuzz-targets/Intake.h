// Turns a campaign's failing cases into stored findings.

#ifndef ASSAY_FUZZ_TARGETS_INTAKE_H
#define ASSAY_FUZZ_TARGETS_INTAKE_H

#include "fuzz-targets/Assignment.h"
#include "fuzz-targets/RepeatBudget.h"
#include "reducer/Triage.h"
#include "reports/Store.h"

namespace assay {

struct Failure {
  CaseText text;
  CaseReport report;
  /// Its place in the assignment.
  unsigned position = 0;
};

inline auto wireFields(Failure &failure) {
  return std::tie(failure.text, failure.report, failure.position);
}

/// Each job of a campaign has one, in a process that runs no pass itself.
class Intake {
public:
  /// A reduction that is under way at `deadline` ends soon after it.
  Intake(Judge &judge, FindingStore store, std::string runId,
         Clock::time_point deadline, bool isRepeatable)
      : triage(judge), store(std::move(store)), runId(std::move(runId)),
        deadline(deadline), isRepeatable(isRepeatable) {}

  /// Stores the finding that `failure` belongs to, unless this job has already.
  llvm::Expected<Sighting> take(const Failure &failure, unsigned generator,
                                llvm::StringRef origin);

private:
  Triage triage;
  FindingStore store;
  std::string runId;
  /// By quick signature, the ID of the last finding that failed in that way.
  std::map<std::string, std::string> latestByWay;
  Clock::time_point deadline;
  bool isRepeatable;
  Clock::time_point began = Clock::now();
  RepeatBudget repeats;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_INTAKE_H
