#include "oracles/native/NativeOracle.h"

#include "oracles/native/Audit.h"
#include "oracles/native/TakeOver.h"
#include "oracles/refinement/pair/PairCheck.h"
#include "oracles/refinement/text/ValueText.h"

#include <chrono>
#include <ctime>

using namespace assay;

/// The opinion on a witness, where `side` does not run natively as the
/// interpreter runs it.
static NativeOpinion doubtWitness(llvm::StringRef side,
                                  const NativeOpinion &audit) {
  if (audit.status == NativeOpinion::NotAudited)
    return {NativeOpinion::NotConfirmable,
            ("the " + side + ": " + audit.detail).str()};
  llvm::StringRef suspects =
      audit.status == NativeOpinion::LoweringFault
          ? "either that pass has a bug, maybe this very one, or the "
            "interpreter misreads an op that it lowers"
          : "the fault may be the interpreter's, the lowering's or LLVM's";
  return {NativeOpinion::Contradicted,
          ("the " + side + " runs otherwise natively\n" + audit.detail + "\n" +
           suspects)
              .str(),
          audit.faultyPass};
}

/// Why a target that fails in this way may yet give the right outcome natively.
static const char *whyHidden(Symptom symptom) {
  switch (symptom) {
  case Symptom::Poison:
    return "the target's poison does not show";
  case Symptom::Undefined:
    return "the target's undefined behaviour does not show";
  case Symptom::Endless:
    return "the lowering removes the target's endless loop";
  default:
    return "the target's open choices happen to be right";
  }
}

/// Whether a native run can have the caller and the external functions that a
/// witness needs.
static bool isNativeNeed(Need need) {
  return need == Need::Aliasing || need == Need::ExtremeValue;
}

static NativeOpinion confirmWitness(const JudgedPair &pair,
                                    const Judgement &judgement, Limits limits) {
  Symptom symptom = judgement.symptom;
  if (symptom == Symptom::Identity)
    return {NativeOpinion::NotConfirmable,
            "a native run compares only the contents of buffers"};
  if (pair.executors.skippedSource)
    return {NativeOpinion::NotConfirmable,
            "the programs are too large to audit"};
  if (const auto need = llvm::find_if_not(judgement.needs, isNativeNeed);
      need != judgement.needs.end())
    return {NativeOpinion::NotConfirmable,
            ("a native run has no " + needName(*need)).str()};
  const core::Input &input = *pair.executors.telling;
  NativeFunction source(pair.source, limits);
  if (NativeOpinion audit = auditInput(source, input, replaySteps);
      audit.status != NativeOpinion::Agrees)
    return doubtWitness("source", audit);

  // The interpreter has already seen the state repeat, or a counter wrap.
  if (symptom == Symptom::Endless || pair.executors.targetOverflows)
    limits.passSeconds = std::min(limits.passSeconds, 0.5);
  NativeFunction target(pair.target, limits);
  NativeRun run = target.run(input);
  if (symptom != Symptom::Undefined && symptom != Symptom::Endless) {
    // A difference that the lowering adds is not the one in question.
    NativeOpinion audit = auditInput(target, input, replaySteps);
    if (audit.status == NativeOpinion::Agrees)
      run.isApproximate = false;
    else if (audit.status != NativeOpinion::NotAudited)
      return doubtWitness("target", audit);
  }

  core::Interpreter &interpreter = pair.executors.source;
  core::Outcome end = interpretAsSource(interpreter, pair.source.translator,
                                        input, replaySteps, /*encloses=*/true);
  auto [kind, detail] =
      compareWithNative({pair.source.translator.program, interpreter.trace(),
                         end.control, pair.options.allowReassociation},
                        run);
  if (kind == NativeComparison::Differs)
    return {NativeOpinion::Confirmed, detail};
  return {NativeOpinion::NotConfirmable, kind == NativeComparison::Same
                                             ? whyHidden(symptom)
                                             : "the target: " + detail};
}

namespace {
class NativeOracle : public SecondOpinion {
public:
  explicit NativeOracle(Limits limits) : limits(limits) {}

  void review(const JudgedPair &pair, Judgement &judgement) override;
  RunResult run(const TranslatedFunction &function,
                const core::Input &input) override;

private:
  bool isSampleDue();

  Limits limits;
  /// The first audit has to be saved up for, like the others.
  double auditSeconds = 0.02;
  unsigned casesSinceLook = 0;
};
} // namespace

bool NativeOracle::isSampleDue() {
  constexpr double share = 0.02;
  // Reading the processor time is a system call.
  constexpr unsigned casesPerLook = 64;
  return ++casesSinceLook % casesPerLook == 0 &&
         auditSeconds * CLOCKS_PER_SEC <
             share * static_cast<double>(std::clock());
}

void NativeOracle::review(const JudgedPair &pair, Judgement &judgement) {
  const RefinementOptions &options = pair.options;
  // A campaign confirms a finding once it is reduced, and has smaller programs.
  bool isThorough = options.effort == Effort::Thorough;
  if (judgement.verdict == Verdict::Miscompile) {
    if (isThorough && options.native >= NativeUse::Confirm)
      judgement.native = confirmWitness(pair, judgement, limits);
  } else if (judgement.verdict == Verdict::Inconclusive) {
    if (isThorough && pair.executors.telling &&
        !pair.target.translator.owesPromises)
      takeOver(pair, judgement, limits);
    // Native code had the first turn, and the interpreter gets the last.
    if (judgement.verdict == Verdict::Inconclusive &&
        std::exchange(pair.executors.skippedSource, false)) {
      RefinementOptions alone = options;
      alone.native = NativeUse::Off;
      if (Judgement slow = checkPair(
              pair.source.translator.program, pair.target.translator.program,
              pair.source.translator.interface, nullptr, alone, pair.executors);
          slow.verdict != Verdict::Inconclusive)
        judgement = std::move(slow);
    }
  } else if (isThorough && isJudged(judgement.verdict) &&
             pair.executors.large && !pair.target.translator.owesPromises) {
    tryLargeSizes(pair, judgement, limits);
  } else if (isJudged(judgement.verdict) &&
             (options.native == NativeUse::All ||
              (options.native == NativeUse::Sample && isSampleDue()))) {
    auto start = std::chrono::steady_clock::now();
    judgement.native = auditFunction(pair.source, options.seed, limits);
    auditSeconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
            .count();
  }
}

RunResult NativeOracle::run(const TranslatedFunction &function,
                            const core::Input &input) {
  NativeRun run = NativeFunction(function, limits).run(input);
  if (run.kind == NativeRun::Unavailable)
    return {Verdict::Unsupported, run.reason};
  if (std::optional<RunResult> refusal =
          refuseExternalCalls(function.translator.interface, run.slotsRead))
    return *refusal;
  RunResult result{.printed = renderPrinted(run.program, run.trace)};
  if (run.kind == NativeRun::Returned) {
    result.results = printResults(run.observed());
    return result;
  }
  result.verdict = run.kind == NativeRun::Crashed ? Verdict::Undefined
                                                  : Verdict::Inconclusive;
  result.reason = "the native run ends: " + run.reason;
  return result;
}

std::unique_ptr<SecondOpinion> assay::makeNativeOracle(Limits limits) {
  return std::make_unique<NativeOracle>(limits);
}
