// Turns a campaign's failing cases into stored findings.

#ifndef ASSAY_FUZZ_TARGETS_INTAKE_H
#define ASSAY_FUZZ_TARGETS_INTAKE_H

#include "fuzz-targets/Assignment.h"
#include "reports/Store.h"

#include "llvm/ADT/StringSet.h"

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
  Intake(Judge &judge, IsolatedJudge &isolated, FindingStore store,
         std::string runId)
      : judge(judge), isolated(isolated), store(std::move(store)),
        runId(std::move(runId)) {}

  /// Stores the finding that `failure` belongs to, unless this job has already.
  llvm::Expected<Sighting> take(const Failure &failure, llvm::StringRef origin);

private:
  Judge &judge;
  IsolatedJudge &isolated;
  FindingStore store;
  std::string runId;
  llvm::StringSet<> stored;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_INTAKE_H
