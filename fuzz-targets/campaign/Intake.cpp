#include "fuzz-targets/campaign/Intake.h"

#include "isolation/Interrupt.h"
#include "reports/records/Signature.h"

using namespace assay;

Intake::Intake(Judge &judge, FindingStore store, std::string runId,
               Clock::time_point deadline, bool isRepeatable)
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

const Finding *Intake::stored(const std::string &signature, Verdict verdict) {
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

static Traits traitsOfText(Workbench &bench, const CaseText &text) {
  mlir::ModuleOp program = bench.parse(text);
  return program ? traitsOf(program, text.pipeline) : Traits();
}

/// The case loop's worker may have been damaged by an earlier case. So invalid
/// IR counts only as the case's text gives it in a fresh worker.
static std::optional<FailingCase> repeatFailure(Workshop &workshop,
                                                const Failure &failure) {
  std::optional<FailingCase> seen =
      FailingCase::first(failure.text, failure.report);
  if (!seen || seen->judgement.verdict != Verdict::InvalidIR ||
      workshop.toolchain().isExternal())
    return seen;
  CaseReport again =
      workshop.judge(failure.text, workshop.options().refinement);
  return seen->alike(failure.text, again)
             ? seen
             : FailingCase::first(failure.text, again);
}

/// For a failure that is likely a repeat: ten times the usual. Others of its
/// way will come, and most are quicker.
double Intake::optionalSeconds() const {
  constexpr double least = 1, most = 20;
  return reductions == 0
             ? most
             : std::clamp(10 * reductionSeconds / reductions, least, most);
}

llvm::Expected<Sighting>
Intake::trace(const Failure &failure, llvm::StringRef origin, bool isOptional) {
  // Where time must not decide, the number of edits that are tried does.
  constexpr unsigned maxEdits = 20000;
  double maxSeconds = isRepeatable ? INFINITY
                      : isOptional ? optionalSeconds()
                                   : 60;
  double graceSeconds = isRepeatable ? 10 : isOptional ? 0 : 2;
  Clock::time_point start = Clock::now();
  unsigned edits = 0;
  bool isLate = false;
  auto shouldStop = [&] {
    isLate = secondsSince(start) > maxSeconds ||
             (Clock::now() > deadline && secondsSince(deadline) > graceSeconds);
    return isLate || ++edits > maxEdits;
  };
  std::optional<FailingCase> failing = repeatFailure(workshop(), failure);
  if (!failing)
    return Sighting{};
  llvm::Expected<Diagnosis> diagnosis = triage.diagnose(
      *failing, {.mayChangeRequest = true, .shouldStop = shouldStop});
  if (llvm::errorToBool(diagnosis.takeError()))
    return Sighting{};
  // A reduction that was cut short gives no telling signature.
  if ((isLate || interrupted()) && (isOptional || isRepeatable))
    return Sighting{};

  ++reductions;
  reductionSeconds += secondsSince(start);

  Finding &finding = diagnosis->finding;
  bool isNew = false;
  if (diagnosis->isRepeat) {
    finding = *stored(finding.signature, finding.judgement.verdict);
  } else {
    finding.origin = origin;
    finding.hits[runId] = 1;
    met.erase(finding.signature);
    if (llvm::Error error = store.add(finding).moveInto(isNew))
      return error;
  }
  Traits kept =
      workshop().run(traitsOfText, diagnosis->smallest).value_or(Traits());
  return Sighting{finding.id(),  finding.judgement,
                  finding.stack, finding.signature,
                  isNew,         failure.traits & kept};
}
