#include "oracles/native/NativeOracle.h"

#include "oracles/native/Audit.h"
#include "oracles/refinement/pair/PairCheck.h"
#include "oracles/refinement/text/ValueText.h"

#include <chrono>
#include <ctime>

using namespace assay;

/// For the one input on which two programs differ.
static constexpr uint64_t replaySteps = 8'000'000'000;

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
    return "the target's unspecified bits happen to be right";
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

static Judgement replayOn(const JudgedPair &pair, const core::Input &input) {
  return replayPair(pair.source.translator.program,
                    pair.target.translator.program,
                    pair.source.translator.interface, input, replaySteps,
                    pair.options, pair.executors);
}

/// The ways in which two native runs of a pair differ or not.
static core::TraceComparison compareNativeRuns(const JudgedPair &pair,
                                               const NativeRun &source,
                                               const NativeRun &target) {
  bool isLoose = pair.source.translator.program.hasLooseFloats ||
                 pair.options.allowReassociation || source.isApproximate ||
                 target.isApproximate;
  core::Marks marks = isLoose ? core::Loose : 0;
  core::Observed expected =
      source.observed(source.hasRounded || target.hasRounded ? marks : 0);
  expected.mayReassociate = isLoose;
  return compareTraces(expected, target.observed(marks));
}

/// Whether the runs differ by more than rounding is likely to explain. That
/// only decides whether enclosures, which are dear, are asked.
static bool differGrossly(const core::Trace &source,
                          const core::Trace &target) {
  if (source.entries.size() != target.entries.size())
    return true;
  for (auto [own, theirs] : llvm::zip(source.entries, target.entries)) {
    if (own.count != theirs.count || own.width != theirs.width)
      return true;
    if (source.isPlainlyRefined(own, target, theirs))
      continue;
    const core::HostFloat &host = core::HostFloat::of(own.format);
    if (!host.fits)
      return true;
    double scale = 0, error = 0;
    for (uint64_t index = 0; index < own.count; ++index) {
      double x = host.read(source.element(own, index).bits.getZExtValue());
      double y = host.read(target.element(theirs, index).bits.getZExtValue());
      if (std::isfinite(x) != std::isfinite(y))
        return true;
      if (std::isfinite(x)) {
        scale = std::max(scale, std::fabs(x));
        error = std::max(error, std::fabs(x - y));
      }
    }
    if (error > 256 * host.roundoff * scale)
      return true;
  }
  return false;
}

/// Natively, undefined behaviour of the source cannot be seen. So a difference
/// is a finding only once the interpreter has replayed it.
static void replayDifference(const JudgedPair &pair, const core::Input &input,
                             const std::string &difference,
                             Judgement &judgement) {
  Judgement replayed = replayOn(pair, input);
  if (replayed.verdict == Verdict::Miscompile) {
    judgement = std::move(replayed);
    judgement.native = {NativeOpinion::Confirmed, difference};
    return;
  }
  judgement.reason +=
      "\nnatively, source and target differ: " + difference +
      "\nthe interpreter does not bear that out: " +
      (replayed.reason.empty() ? "it allows the difference" : replayed.reason);
}

static void takeOver(const JudgedPair &pair, Judgement &judgement,
                     Limits limits) {
  const Interface &interface = pair.source.translator.interface;
  NativeFunction source(pair.source, limits), target(pair.target, limits);
  // Other sizes and indices are apt to be undefined, which would go unseen. So
  // only the contents of buffers vary.
  core::Input input = *pair.executors.telling;
  bool hasBuffers =
      llvm::any_of(interface.slots, [](const core::InputSlot &slot) {
        return slot.kind == core::InputSlot::Elements;
      });
  for (auto [index, slot] : llvm::enumerate(interface.slots))
    if (slot.kind != core::InputSlot::Elements)
      input.set(index, input.element(slot, index, 0));
  constexpr core::Filling fillings[] = {
      core::Filling::Small, core::Filling::Indices, core::Filling::Random};

  unsigned agreed = 0;
  for (unsigned round = 0; round <= (hasBuffers ? std::size(fillings) : 0);
       ++round) {
    if (round > 0) {
      input.filling = fillings[round - 1];
      ++input.seed;
    }
    NativeRun expected = source.run(input);
    if (expected.kind == NativeRun::Crashed && round > 0)
      continue;
    if (expected.kind != NativeRun::Returned) {
      if (agreed > 0)
        break;
      judgement.reason += "\nnatively, the source: " + expected.reason;
      return;
    }
    NativeRun actual = target.run(input);
    if (actual.kind == NativeRun::Crashed)
      return replayDifference(pair, input, "the target ends: " + actual.reason,
                              judgement);
    if (actual.kind != NativeRun::Returned) {
      judgement.reason += "\nnatively, the target: " + actual.reason;
      return;
    }
    core::TraceComparison comparison =
        compareNativeRuns(pair, expected, actual);
    if (comparison.mismatch)
      return replayDifference(pair, input,
                              describeDifference(expected.observed(),
                                                 actual.observed(),
                                                 *comparison.mismatch),
                              judgement);
    bool isOpen = comparison.excuses;
    bool isLast = round == (hasBuffers ? std::size(fillings) : 0);
    if (isOpen && ((isLast && agreed == 0) ||
                   differGrossly(expected.trace, actual.trace))) {
      Judgement replayed = replayOn(pair, input);
      if (replayed.verdict == Verdict::Miscompile) {
        replayed.native = {NativeOpinion::Confirmed,
                           replayed.witness->difference};
        judgement = std::move(replayed);
        return;
      }
      if (replayed.verdict != Verdict::Tested) {
        judgement.reason += "\nnatively they differ, and " + replayed.reason;
        return;
      }
      isOpen = false;
    }
    agreed += !isOpen;
  }
  if (agreed == 0) {
    judgement.reason += "\nnatively, they differ only where floats round";
    return;
  }
  judgement.verdict = Verdict::Tested;
  judgement.inputs += agreed;
  judgement.reason = "run natively, since " + judgement.reason;
  judgement.assumptions.emplace_back(
      "MLIR's lowering keeps the meaning of both sides, and neither has "
      "undefined behaviour or poison that a native run does not show");
  llvm::append_range(judgement.assumptions, interface.assumptions);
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
