#include "fuzz-targets/campaign/FindingRecorder.h"

#include "isolation/Interrupt.h"
#include "reports/records/Signature.h"

#include <cmath>

using namespace assay;

FindingRecorder::FindingRecorder(Judge &judge, FindingStore store,
                                 std::string runId, Clock::time_point deadline,
                                 bool isRepeatable)
    : triage(judge), store(std::move(store)), runId(std::move(runId)),
      deadline(deadline), isRepeatable(isRepeatable), earlier(judge) {
  llvm::consumeError(earlier.stored.read(this->store.folder()));
  llvm::erase_if(earlier.stored.cases, [](const StoredCase &known) {
    return !known.finding ||
           known.finding->signatureVersion >= currentSignatureVersion;
  });
  triage.stopsAtRepeats = !isRepeatable;
  triage.lookUp = [this](const std::string &signature,
                         const Judgement &failure) {
    const Finding *finding = stored(signature, failure.verdict);
    return finding && !isPlainer(failure, finding->judgement)
               ? std::optional(finding->ops)
               : std::nullopt;
  };
}

const Finding *FindingRecorder::stored(const std::string &signature,
                                       Verdict verdict) {
  if (auto known = met.find(signature); known != met.end())
    return &known->second;
  std::optional<Finding> finding = store.find(shortHash(signature));
  if (!finding)
    if (std::string path = earlier.find(signature, verdict); !path.empty())
      finding = llvm::expectedToOptional(readFinding(path));
  if (!finding)
    return nullptr;
  return &(met[signature] = {.signature = finding->signature,
                             .judgement = finding->judgement,
                             .stack = finding->stack,
                             .ops = finding->ops});
}

static Traits traitsOfText(WorkerState &state, const CaseText &text) {
  mlir::ModuleOp program = state.parse(text);
  return program ? traitsOf(program, text.pipeline) : Traits();
}

/// The case loop's worker may have been damaged by an earlier case. So invalid
/// IR counts only as the case's text gives it in a fresh worker.
static std::optional<Failure> repeatFailure(Sandbox &sandbox,
                                            const Failure &failure) {
  if (failure.judgement.verdict != Verdict::InvalidIR ||
      !sandbox.runner().sharesProcess())
    return failure;
  CaseReport again = sandbox.judge(failure.text, sandbox.options.refinement);
  return failure.alike(failure.text, again)
             ? failure
             : Failure::first(failure.text, again);
}

TaskResult FindingRecorder::record(const FailedCase &failed,
                                   llvm::StringRef origin,
                                   std::optional<double> maxSeconds) {
  // Where time must not decide, the number of edits that are tried does.
  constexpr unsigned maxEdits = 20000;
  double seconds = maxSeconds.value_or(isRepeatable ? INFINITY : 60);
  double graceSeconds = isRepeatable ? 10 : maxSeconds ? 0 : 2;
  Clock::time_point start = Clock::now();
  unsigned edits = 0;
  bool isLate = false;
  auto shouldStop = [&] {
    isLate = secondsSince(start) > seconds ||
             (Clock::now() > deadline && secondsSince(deadline) > graceSeconds);
    return isLate || ++edits > maxEdits;
  };
  std::optional<Failure> failing = repeatFailure(sandbox(), failed.failure);
  if (!failing)
    return {};
  llvm::Expected<Diagnosis> diagnosis = triage.diagnose(
      *failing, {.mayChangeRequest = true, .shouldStop = shouldStop});
  if (llvm::errorToBool(diagnosis.takeError()))
    return {};
  // A reduction that was cut short gives no telling signature.
  if ((isLate || interrupted()) && (maxSeconds || isRepeatable))
    return {};

  Finding &finding = diagnosis->finding;
  bool isNew = false;
  if (diagnosis->isRepeat) {
    finding = *stored(finding.signature, finding.judgement.verdict);
  } else {
    finding.origin = origin;
    finding.hits[runId] = 1;
    met.erase(finding.signature);
    if (llvm::Error error = store.add(finding).moveInto(isNew))
      return {.error = llvm::toString(std::move(error))};
  }
  Traits kept =
      sandbox().run(traitsOfText, diagnosis->smallest).value_or(Traits());
  return {.findingId = finding.id(),
          .isNew = isNew,
          .traits = failed.traits & kept};
}
