#include "fuzz-targets/Intake.h"

#include "reports/Signature.h"

using namespace assay;

llvm::Expected<Sighting> Intake::take(const Failure &failure,
                                      unsigned generator,
                                      llvm::StringRef origin) {
  FailingCase failing = *FailingCase::first(failure.text, failure.report);
  RepeatBudget::Kind kind(generator,
                          quickSignature(failing.judgement, failing.stack));
  if (std::optional<std::string> id =
          isRepeatable ? repeats.presumeByCount(kind)
                       : repeats.presume(kind, secondsSince(began)))
    return Sighting{*id};

  constexpr double maxSeconds = 60, graceSeconds = 2;
  Clock::time_point start = Clock::now();
  auto isOverdue = [&] {
    return secondsSince(start) > maxSeconds ||
           (Clock::now() > deadline && secondsSince(deadline) > graceSeconds);
  };
  llvm::Expected<Diagnosis> diagnosis = triage.diagnose(
      failing, {.mayChangeRequest = true, .shouldStop = isOverdue});
  if (!diagnosis)
    return diagnosis.takeError();
  Finding &finding = diagnosis->finding;
  // A reduction that was cut short gives no telling signature.
  if (auto alike = latestByWay.find(kind.second); alike != latestByWay.end() &&
                                                  !diagnosis->isRepeat &&
                                                  !diagnosis->isComplete)
    return Sighting{alike->second};
  latestByWay[kind.second] = finding.id();
  repeats.record(kind, finding.id(),
                 diagnosis->isRepeat ? secondsSince(start) : 0);
  if (diagnosis->isRepeat)
    return Sighting{finding.id()};

  finding.origin = origin;
  finding.hits[runId] = 1;
  if (llvm::Error error = store.add(finding).takeError())
    return error;
  return Sighting{finding.id(), finding.judgement, finding.stack,
                  finding.signature};
}
