#include "fuzz-targets/Intake.h"

using namespace assay;

llvm::Expected<Sighting> Intake::take(const Failure &failure,
                                      llvm::StringRef origin) {
  constexpr double maxSeconds = 60, graceSeconds = 2;
  Clock::time_point start = Clock::now();
  auto isOverdue = [&] {
    return secondsSince(start) > maxSeconds ||
           (Clock::now() > deadline && secondsSince(deadline) > graceSeconds);
  };
  llvm::Expected<Diagnosis> diagnosis =
      triage.diagnose(*FailingCase::first(failure.text, failure.report),
                      {.mayChangeRequest = true, .shouldStop = isOverdue});
  if (!diagnosis)
    return diagnosis.takeError();
  Finding &finding = diagnosis->finding;
  if (diagnosis->isRepeat)
    return Sighting{finding.id()};

  finding.origin = origin;
  finding.hits[runId] = 1;
  if (llvm::Error error = store.add(finding).takeError())
    return error;
  return Sighting{finding.id(), finding.judgement, finding.stack,
                  finding.signature};
}
