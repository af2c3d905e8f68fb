#include "reducer/Triage.h"

#include "reducer/Blame.h"
#include "reducer/FailsAlike.h"
#include "reports/NativeMain.h"
#include "reports/Signature.h"

using namespace assay;

std::string assay::caseFile(const CaseText &text, const Toolchain &toolchain) {
  return caseHeader(text.pipeline, text.allowReassociation,
                    toolchain.toolName()) +
         text.program.text;
}

static std::string signatureOf(const FailingCase &failure,
                               llvm::StringRef pattern,
                               const Candidate &measures) {
  return finalSignature(failure.judgement, failure.stack, pattern,
                        {measures.shape.begin(), measures.shape.end()});
}

static std::vector<std::string> nativeRunOf(Workbench &bench,
                                            const CaseText &text,
                                            const Judgement &judgement) {
  mlir::ModuleOp program = bench.parse(text);
  std::optional<NativeMain> native =
      program ? makeNativeMain(program, judgement) : std::nullopt;
  if (!native)
    return {};
  return {native->program, native->lowering};
}

/// Adds what native execution says of the witness of `failure`.
static void confirmNatively(Workshop &workshop, FailingCase &failure) {
  const RefinementOptions &options = workshop.options().refinement;
  if (!failure.judgement.witness || options.native < NativeUse::Confirm)
    return;
  std::optional<FailingCase> again = failure.alike(
      failure.text,
      workshop.confirm(failure.text, withWitness(options, failure)));
  if (!again)
    return;
  // The arguments do not say all of an input, so the witness may be another.
  failure.judgement.reason = again->judgement.reason;
  failure.judgement.witness = again->judgement.witness;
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
  move(judgement.reason);
  if (judgement.witness)
    move(judgement.witness->difference);
}

Finding Triage::describe(const FailingCase &original,
                         const FailingCase &reduced,
                         const Candidate &measures) {
  const Toolchain &toolchain = workshop.toolchain();
  const CaseText &text = reduced.text;
  Finding finding{.judgement = reduced.judgement,
                  .pattern = blamePattern(workshop, reduced),
                  .stack = reduced.stack,
                  .pipeline = text.pipeline,
                  .version = toolchain.version(),
                  .allowReassociation = text.allowReassociation,
                  .input = caseFile(text, toolchain),
                  .output = reduced.output,
                  .original = caseFile(original.text, toolchain),
                  .ops = measures.ops};
  finding.signature = signatureOf(reduced, finding.pattern, measures);
  placeInFile(finding.judgement, llvm::StringRef(finding.input)
                                     .drop_back(text.program.text.size())
                                     .count('\n'));
  finding.originalOps =
      workshop.run(measure, original.text).value_or(Candidate()).ops;

  std::vector<std::string> command =
      toolchain.command(text.pipeline, text.program.text);
  finding.tool = command.front();
  finding.toolFlags.assign(command.begin() + 1, command.end() - 1);
  if (auto native = workshop.run(nativeRunOf, text, reduced.judgement);
      native && !native->empty()) {
    finding.nativeMain = native->front();
    finding.nativeLowering = native->back();
  }
  return finding;
}

Culprit Triage::blame(const FailingCase &failure) {
  // A worker that dies has already named its pass, and shown its stack.
  Verdict verdict = failure.judgement.verdict;
  bool hasDied = verdict == Verdict::Crash || verdict == Verdict::Hang;
  bool isKnown = !failure.judgement.pass.empty();
  FailingCase guilty = failure;
  if ((isKnown && (hasDied || workshop.toolchain().isExternal())) ||
      llvm::errorToBool(workshop.normalize(failure.text).moveInto(guilty.text)))
    return {failure.judgement.pass};
  guilty = blamePass(workshop, guilty);
  return {guilty.judgement.pass, blamePattern(workshop, guilty)};
}

llvm::Expected<Diagnosis> Triage::diagnose(const FailingCase &failure,
                                           SearchOptions options) {
  auto repeatOf = [](std::string signature) {
    return Diagnosis{.finding = {std::move(signature)}, .isRepeat = true};
  };
  FailingCase original = failure;
  if (llvm::Error error =
          workshop.normalize(failure.text).moveInto(original.text))
    return error;
  FailsAlike predicate(workshop, blamePass(workshop, original));
  predicate.mayGetPlainer = options.mayChangeRequest;

  // A case that already looks like an earlier finding is not reduced further.
  std::string repeated;
  auto recognize = [&](const Candidate &best) {
    const FailingCase &current = predicate.failure();
    if (!outlines.contains(signatureOf(current, "", best)))
      return;
    std::string signature =
        signatureOf(current, blamePattern(workshop, current), best);
    if (signatures.contains(signature))
      repeated = signature;
  };
  SearchOptions search = options;
  search.onProgress = [&](const Candidate &best) {
    recognize(best);
    if (options.onProgress)
      options.onProgress(best);
  };
  search.shouldStop = [&] {
    return !repeated.empty() || (options.shouldStop && options.shouldStop());
  };
  recognize(predicate.start());
  SearchResult result =
      searchSmallest(workshop, predicate.start(), predicate, search);
  if (!repeated.empty())
    return repeatOf(repeated);

  if (result.isComplete)
    predicate.simplifyWitness();
  FailingCase reduced = predicate.failure();
  if (reduced.judgement.pass.empty())
    reduced.judgement.pass = blamePass(workshop, reduced).judgement.pass;
  confirmNatively(workshop, reduced);
  Finding finding = describe(original, reduced, result.best);
  if (signatures.contains(finding.signature))
    return repeatOf(finding.signature);
  if (result.isComplete) {
    outlines.insert(signatureOf(reduced, "", result.best));
    signatures.insert(finding.signature);
  }
  return Diagnosis{std::move(finding), false, result.tests, result.isComplete};
}
