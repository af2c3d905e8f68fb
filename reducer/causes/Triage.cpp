#include "reducer/causes/Triage.h"

#include "oracles/judge/Structure.h"
#include "passes/pipeline/Pipeline.h"
#include "reducer/causes/Edit.h"
#include "reducer/search/FailsAlike.h"
#include "reports/records/Signature.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace assay;

CaseText assay::withLibertiesOf(const RefinementOptions &options,
                                CaseText text) {
  text.allowReassociation |= options.allowReassociation;
  if (options.distinctArguments || options.aliasArguments)
    text.aliasing = options.aliasArguments ? Aliasing::Always : Aliasing::Never;
  return text;
}

/// Whether `failure` shows only to the structure oracles, which the options or
/// the program as it was `given` ask for.
static bool needsStructure(Sandbox &sandbox, const Source &given,
                           const Failure &failure) {
  if (!sandbox.options.checksStructure && !asksForStructure(given))
    return false;
  llvm::SaveAndRestore without(sandbox.options.checksStructure, false);
  return !failure.alike(
      failure.text, sandbox.judge(failure.text, sandbox.options.refinement));
}

/// If an op is at fault, the program that has it, without any pass.
static Failure withoutInnocentPasses(Sandbox &sandbox, const Failure &failure) {
  if (!blamesOp(failure.judgement))
    return failure;
  for (const std::string &program :
       {failure.text.program.text, failure.output}) {
    CaseText idle{{program}, Pipeline().str()};
    if (std::optional<Failure> alone = failure.alike(
            idle, sandbox.judge(idle, sandbox.options.refinement)))
      return std::move(*alone);
  }
  return failure;
}

struct Triage::Twin {
  Twin(std::unique_ptr<Toolchain> loaded, const JudgeOptions &options)
      : toolchain(std::move(loaded)), judge(*toolchain, options),
        triage(judge) {}

  std::unique_ptr<Toolchain> toolchain;
  Judge judge;
  Triage triage;
};

Triage::Triage(Judge &judge) : sandbox(judge) {}
Triage::~Triage() = default;

Triage *Triage::twin() {
  if (!ownTwin) {
    ownTwin.emplace();
    if (std::unique_ptr<Toolchain> toolchain = sandbox.toolchain().loadTwin())
      *ownTwin = std::make_unique<Twin>(std::move(toolchain), sandbox.options);
  }
  if (*ownTwin)
    (*ownTwin)->triage.locator.ordinary = locator.ordinary;
  return *ownTwin ? &(*ownTwin)->triage : nullptr;
}

std::vector<CodeAddress>
Triage::reached(const CaseText &text, const std::vector<CodeAddress> &blocks) {
  llvm::ArrayRef<CodeAddress> here = llvm::ArrayRef(blocks).take_while(
      [](CodeAddress block) { return block >> 32 < PassCode::firstOfTool; });
  std::vector<CodeAddress> found;
  if (Triage *local =
          here.empty() || sandbox.runner().sharesProcess() ? this : twin())
    found = local->locator.reached(text, here);
  llvm::append_range(
      found,
      locator.reached(text, llvm::ArrayRef(blocks).drop_front(here.size())));
  return found;
}

bool Triage::hasCauseOf(const Diagnosis &diagnosis, const Footprint &known) {
  const Footprint &own = diagnosis.footprint;
  // One wrong decision may show in any way.
  if (own.branch && own.branch == known.branch)
    return true;
  // A path that only failures take is no part of the way to another fault.
  bool mayBeSame = own.function == known.function
                       ? known.isDecisive || !own.isDecisive
                       : known.isDecisive && !own.isDecisive;
  return mayBeSame && !known.blocks.empty() &&
         diagnosis.reduced.symptom().starts_with(known.symptom) &&
         reached(diagnosis.reduced.text, known.blocks) == known.blocks;
}

Blame Triage::blame(const Failure &failure) {
  // A worker that dies has already named its pass, and shown its stack.
  Verdict verdict = failure.judgement.verdict;
  bool hasDied = verdict == Verdict::Crash || verdict == Verdict::Hang;
  bool isKnown = !failure.judgement.pass.empty();
  Failure guilty = failure;
  // The judge has named the step in the user's own text.
  const std::optional<Step> &step = failure.judgement.step;
  Blame culprit{failure.judgement.pass, step ? step->op : "", step};
  if ((isKnown && hasDied && (!step || step->first == step->last)) ||
      llvm::errorToBool(sandbox.normalize(failure.text).moveInto(guilty.text)))
    return culprit;
  llvm::SaveAndRestore restore(
      sandbox.options.checksStructure,
      needsStructure(sandbox, failure.text.program, guilty));
  guilty = withWrongStep(sandbox, std::move(guilty));
  if (!step || step->op.empty())
    culprit.step = guilty.judgement.step;
  guilty = blamePass(sandbox, guilty);
  culprit.pass = guilty.judgement.pass;
  if (GuiltyPattern pattern = blamePattern(sandbox, guilty);
      !pattern.root.empty() || culprit.pattern.empty())
    culprit.pattern = pattern.name;
  return culprit;
}

std::string Triage::signatureOf(const Diagnosis &diagnosis) {
  const Failure &reduced = diagnosis.reduced;
  Verdict verdict = reduced.judgement.verdict;
  // Two faults may share the first of their blocks, so the symptom counts too.
  if (const std::optional<Culprit> &culprit = diagnosis.culprit)
    return (verdict == Verdict::Crash
                ? verdictName(verdict)
                : llvm::StringRef(culprit->footprint.symptom).drop_back())
               .str() +
           "; at " + culprit->place();
  std::string signature = quickSignature(reduced.judgement, reduced.stack);
  if ((verdict == Verdict::Crash && !reduced.stack.empty()) ||
      !structuralCause(reduced.judgement).empty())
    return signature;
  if (std::string pattern = blamePattern(sandbox, reduced).name;
      !pattern.empty())
    signature += "; by " + pattern;
  return signature + "; " +
         sandbox.run(editOf, reduced.text, reduced.output)
             .value_or(Edit())
             .describe();
}

bool Triage::reduce(Diagnosis &diagnosis, const Failure &guilty,
                    const SearchOptions &options, bool mayHurry,
                    const KeepsCause &keepsCause) {
  FailsAlike predicate(sandbox, guilty, mayHurry);
  predicate.keepsCause = [&](const Failure &failure) {
    return keepsCause(failure.text) &&
           (!options.admits || options.admits(failure));
  };
  SearchResult result =
      searchSmallest(sandbox, predicate.start(), predicate, options);
  diagnosis.tests += result.tests;
  diagnosis.isComplete = result.isComplete;
  diagnosis.hasChangedRequest = result.hasChangedRequest;
  diagnosis.ops = result.best.ops;
  if (!predicate.confirm())
    return false;
  Failure &reduced = diagnosis.reduced = predicate.failure();
  if (reduced.judgement.pass.empty())
    reduced.judgement.pass = blamePass(sandbox, reduced).judgement.pass;
  llvm::append_range(predicate.farMisses, predicate.nearMisses);
  diagnosis.culprit = locator.locate(reduced, predicate.farMisses);
  return true;
}

/// Where the same passes in this process give the same failure, they reduce it
/// far faster than the tool, and show the place at fault.
std::optional<Diagnosis> Triage::diagnoseInTwin(const Diagnosis &start,
                                                SearchOptions options) {
  if (!twin())
    return std::nullopt;
  auto again = [](Sandbox &other, const Failure &failure) {
    CaseReport report = other.judgeOnInput(
        failure.text, withWitness(other.options.refinement, failure));
    // A tool prints its stack in its own way.
    std::optional<Failure> first = Failure::first(failure.text, report);
    bool eitherCrashes = first && (first->judgement.verdict == Verdict::Crash ||
                                   failure.judgement.verdict == Verdict::Crash);
    return eitherCrashes && isCrashOrInvalid(first->judgement.verdict) &&
                   isCrashOrInvalid(failure.judgement.verdict)
               ? first
               : failure.alike(failure.text, report);
  };
  Sandbox &here = twin()->sandbox;
  here.options = sandbox.options;
  std::optional<Failure> local = again(here, start.original);
  options.onProgress = nullptr;
  std::optional<Diagnosis> diagnosis =
      local ? llvm::expectedToOptional(twin()->diagnose(*local, options))
            : std::nullopt;
  std::optional<Failure> inTool =
      diagnosis ? again(sandbox, diagnosis->reduced) : std::nullopt;
  if (!inTool)
    return std::nullopt;
  inTool->judgement.pass = diagnosis->reduced.judgement.pass;
  diagnosis->original = start.original;
  diagnosis->reduced = std::move(*inTool);
  if (diagnosis->reduced.judgement.verdict == Verdict::Crash)
    diagnosis->footprint.symptom = diagnosis->reduced.symptom();
  return diagnosis;
}

llvm::Expected<Diagnosis> Triage::diagnose(const Failure &failure,
                                           const SearchOptions &options) {
  Diagnosis diagnosis{failure};
  Failure &original = diagnosis.original;
  if (llvm::Error error =
          sandbox.normalize(failure.text).moveInto(original.text))
    return error;
  original.text =
      withLibertiesOf(sandbox.options.refinement, std::move(original.text));
  diagnosis.needsStructure =
      needsStructure(sandbox, failure.text.program, original);
  llvm::SaveAndRestore restore(sandbox.options.checksStructure,
                               diagnosis.needsStructure);
  if (std::optional<Diagnosis> local = diagnoseInTwin(diagnosis, options))
    return std::move(*local);

  Failure guilty = blamePass(sandbox, withoutInnocentPasses(sandbox, original));
  // An edit may bring in another fault, and later ones remove the first. A user
  // has come with one bug, so its case first shrinks only as far as the passes
  // run no new function on it.
  std::vector<CodeAddress> taken;
  if (options.onProgress)
    taken = locator.logicRun(guilty.text);
  if (!taken.empty()) {
    reduce(diagnosis, guilty, options, /*mayHurry=*/false,
           [&](const CaseText &text) {
             return std::ranges::includes(taken, locator.logicRun(text));
           });
    guilty = diagnosis.reduced;
  }
  // If the case has not reached the place at fault, the search starts again.
  constexpr size_t maxSlips = 2;
  for (std::vector<CodeAddress> avoided;;) {
    auto avoids = [&](const CaseText &text) {
      return reached(text, avoided).empty();
    };
    // Whoever watches the progress must see no case that has stopped failing.
    if (options.onProgress ||
        !reduce(diagnosis, guilty, options, /*mayHurry=*/true, avoids))
      reduce(diagnosis, guilty, options, /*mayHurry=*/false, avoids);
    const std::optional<Culprit> &culprit = diagnosis.culprit;
    if (!diagnosis.isComplete || avoided.size() == maxSlips ||
        diagnosis.hasChangedRequest || !culprit || !culprit->footprint.branch ||
        !reached(guilty.text, {culprit->address}).empty())
      break;
    avoided.insert(llvm::upper_bound(avoided, culprit->address),
                   culprit->address);
  }
  diagnosis.signature = signatureOf(diagnosis);
  const Failure &reduced = diagnosis.reduced;
  // Without a trace, only the failure itself can tell its cause.
  diagnosis.footprint =
      diagnosis.culprit
          ? diagnosis.culprit->footprint
          : Footprint{.symptom = reduced.symptom(),
                      .isDecisive =
                          blamesOp(reduced.judgement) ||
                          (reduced.judgement.verdict == Verdict::Crash &&
                           !reduced.stack.empty() &&
                           !isInVerifier(reduced.stack)),
                      .rank = reportRank(reduced.judgement)};
  return diagnosis;
}
