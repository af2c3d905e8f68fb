#include "reducer/causes/Triage.h"

#include "oracles/judge/Structure.h"
#include "passes/pipeline/Pipeline.h"
#include "reducer/causes/Blame.h"
#include "reducer/search/FailsAlike.h"
#include "reports/records/Signature.h"
#include "reports/reproducers/NativeMain.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace assay;

/// The same program. But lit and `check` take a keyword such as "RUN:" from
/// anywhere in a file, so no string spells one.
static std::string withoutKeywords(llvm::StringRef program) {
  std::string text;
  bool inString = false, isEscaped = false;
  for (char letter : program) {
    auto follows = [&](const char *word) { return text.ends_with(word); };
    if (inString && letter == ':' &&
        llvm::any_of(std::array{"RUN", "DEFINE", "REQUIRES", "UNSUPPORTED",
                                "XFAIL", "ALLOW_RETRIES", "ASSAY"},
                     follows))
      text += "\\3A";
    else
      text += letter;
    inString = letter != '\n' && inString != (letter == '"' && !isEscaped);
    isEscaped = letter == '\\' && !isEscaped;
  }
  return text;
}

std::string assay::caseFile(const CaseText &text, const Toolchain &toolchain) {
  return caseHeader(text.pipeline, text.allowReassociation,
                    toolchain.toolName(), text.aliasing) +
         withoutKeywords(text.program.text);
}

CaseText assay::withLibertiesOf(const RefinementOptions &options,
                                CaseText text) {
  text.allowReassociation |= options.allowReassociation;
  if (options.distinctArguments || options.aliasArguments)
    text.aliasing = options.aliasArguments ? Aliasing::Always : Aliasing::Never;
  return text;
}

static std::string signatureOf(const Failure &failure,
                               const GuiltyPattern &pattern,
                               llvm::ArrayRef<std::string> shape) {
  return finalSignature(failure.judgement, failure.stack, pattern.name,
                        {shape.begin(), shape.end()}, pattern.root);
}

static std::optional<NativeMain> nativeRunOf(WorkerState &state,
                                             const CaseText &text,
                                             const Judgement &judgement) {
  mlir::ModuleOp program = state.parse(text);
  return program ? makeNativeMain(program, judgement) : std::nullopt;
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

/// Adds what native execution says of the witness of `failure`.
static void confirmNatively(Sandbox &sandbox, Failure &failure) {
  JudgeOptions options = sandbox.options;
  if (!failure.judgement.witness ||
      options.refinement.native < NativeUse::Confirm)
    return;
  options.refinement = withWitness(options.refinement, failure);
  options.refinement.effort = Effort::Thorough;
  options.refinement.native = NativeUse::Confirm;
  std::optional<Failure> again = failure.alike(
      failure.text, sandbox.isolated.judge(failure.text, options));
  if (!again)
    return;
  // The arguments do not say all of an input, so the witness may be another.
  failure.judgement.reason = again->judgement.reason;
  failure.judgement.witness = again->judgement.witness;
  failure.judgement.needs = again->judgement.needs;
  failure.judgement.native = again->judgement.native;
}

/// Moves the places in `judgement` from a case's program to its file, which has
/// `headerLines` before the program.
static void placeInFile(Judgement &judgement, unsigned headerLines) {
  std::string mark = Source().file + ":";
  auto move = [&](std::string &text) {
    auto [before, after] = llvm::StringRef(text).split(mark);
    if (unsigned line = 0; !after.consumeInteger(10, line))
      text = (before + "line " + llvm::Twine(line + headerLines) + after).str();
  };
  judgement.line += headerLines;
  if (std::optional<Step> &step = judgement.step; step && step->line) {
    step->file.clear();
    step->line += headerLines;
  }
  move(judgement.reason);
  if (judgement.witness)
    move(judgement.witness->difference);
}

Finding Triage::describe(const Failure &original, const Failure &reduced) {
  const Toolchain &toolchain = sandbox.toolchain();
  const CaseText &text = reduced.text;
  Finding finding{.judgement = reduced.judgement,
                  .stack = reduced.stack,
                  .pipeline = text.pipeline,
                  .version = toolchain.version(),
                  .allowReassociation = text.allowReassociation,
                  .input = caseFile(text, toolchain),
                  .output = reduced.output,
                  .original = caseFile(original.text, toolchain),
                  .signatureVersion = currentSignatureVersion};
  if (sandbox.options.checksStructure)
    for (std::string *file : {&finding.input, &finding.original})
      file->insert(file->find('\n') + 1, structureMark);
  placeInFile(finding.judgement, llvm::count(finding.input, '\n') -
                                     llvm::count(text.program.text, '\n'));
  finding.originalOps =
      sandbox.run(measure, original.text).value_or(Candidate()).ops;

  std::vector<std::string> command =
      toolchain.command(text.pipeline, text.program.text);
  finding.tool = command.front();
  finding.toolFlags.assign(command.begin() + 1, command.end() - 1);
  if (auto native = sandbox.run(nativeRunOf, text, reduced.judgement)
                        .value_or(std::nullopt)) {
    finding.nativeMain = native->program;
    finding.nativeLowering = native->lowering;
  }
  return finding;
}

Culprit Triage::blame(const Failure &failure) {
  // A worker that dies has already named its pass, and shown its stack.
  Verdict verdict = failure.judgement.verdict;
  bool hasDied = verdict == Verdict::Crash || verdict == Verdict::Hang;
  bool isKnown = !failure.judgement.pass.empty();
  Failure guilty = failure;
  // The judge has named the step in the user's own text.
  const std::optional<Step> &step = failure.judgement.step;
  Culprit culprit{failure.judgement.pass, step ? step->op : "", step};
  if ((isKnown && (hasDied || !sandbox.runner().sharesProcess()) &&
       (!step || step->first == step->last)) ||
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

std::optional<unsigned> Triage::knownSize(const std::string &signature,
                                          const Judgement &failure) const {
  if (lookUp)
    return lookUp(signature, failure);
  auto known = sizes.find(signature);
  return known == sizes.end() ? std::nullopt : std::optional(known->second);
}

std::optional<Diagnosis> Triage::reduce(const Failure &original,
                                        const Failure &guilty,
                                        const SearchOptions &options,
                                        bool mayHurry) {
  FailsAlike predicate(sandbox, guilty, mayHurry);
  predicate.mayGetPlainer = options.mayChangeRequest;
  Verdict verdict = guilty.judgement.verdict;

  // A large program may have the shape of a finding, and fail for another
  // reason. So a shape counts only once the case is nearly as small.
  std::string repeated;
  auto recognize = [&](const Candidate &best) {
    if (!stopsAtRepeats || (!lookUp && sizes.empty()))
      return;
    const Failure &current = predicate.failure();
    GuiltyPattern pattern = blamePattern(sandbox, current);
    std::string signature = signatureOf(current, pattern, best.shape);
    std::optional<unsigned> ops = knownSize(signature, current.judgement);
    if (ops && (best.ops <= *ops * 2 ||
                signature == signatureOf(current, pattern, {"another shape"})))
      repeated = signature;
  };
  SearchOptions search = options;
  search.onStageEnd = recognize;
  search.shouldStop = [&] {
    return !repeated.empty() || (options.shouldStop && options.shouldStop());
  };
  recognize(predicate.start());
  SearchResult result =
      searchSmallest(sandbox, predicate.start(), predicate, search);
  Diagnosis diagnosis{.finding = {repeated, {verdict}},
                      .isRepeat = true,
                      .tests = result.tests,
                      .isComplete = result.isComplete,
                      .smallest = result.best.text};
  if (!repeated.empty())
    return diagnosis;

  if (!predicate.confirm())
    return std::nullopt;
  Failure reduced = predicate.failure();
  if (reduced.judgement.pass.empty())
    reduced.judgement.pass = blamePass(sandbox, reduced).judgement.pass;
  GuiltyPattern pattern = blamePattern(sandbox, reduced);
  std::string signature = signatureOf(reduced, pattern, result.best.shape);
  diagnosis.finding.signature = signature;
  if (knownSize(signature, reduced.judgement))
    return diagnosis;

  if (result.isComplete && reduced.judgement.witness) {
    predicate.simplifyWitness();
    std::string pass = reduced.judgement.pass;
    reduced = predicate.failure();
    reduced.judgement.pass = std::move(pass);
  }
  confirmNatively(sandbox, reduced);
  // A step that was named before the reduction has another line by now.
  reduced.judgement.step.reset();
  reduced.judgement.step = withWrongStep(sandbox, reduced).judgement.step;
  diagnosis.isRepeat = false;
  diagnosis.finding = describe(original, reduced);
  diagnosis.finding.signature = signature;
  diagnosis.finding.pattern = pattern.name;
  diagnosis.finding.ops = result.best.ops;
  if (result.isComplete)
    sizes[signature] = result.best.ops;
  return diagnosis;
}

llvm::Expected<Diagnosis> Triage::diagnose(const Failure &failure,
                                           const SearchOptions &options) {
  Failure original = failure;
  if (llvm::Error error =
          sandbox.normalize(failure.text).moveInto(original.text))
    return error;
  original.text =
      withLibertiesOf(sandbox.options.refinement, std::move(original.text));
  llvm::SaveAndRestore restore(
      sandbox.options.checksStructure,
      needsStructure(sandbox, failure.text.program, original));
  Failure guilty = blamePass(sandbox, withoutInnocentPasses(sandbox, original));
  // Whoever watches the progress must see no case that has stopped failing.
  std::optional<Diagnosis> diagnosis =
      reduce(original, guilty, options, /*mayHurry=*/!options.onProgress);
  if (!diagnosis)
    diagnosis = reduce(original, guilty, options, /*mayHurry=*/false);
  return std::move(*diagnosis);
}
