// Writes a diagnosis up as a finding.

#include "oracles/judge/Structure.h"
#include "reducer/causes/Edit.h"
#include "reducer/causes/Triage.h"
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

static std::optional<NativeMain> nativeRunOf(WorkerState &state,
                                             const CaseText &text,
                                             const Judgement &judgement) {
  mlir::ModuleOp program = state.parse(text);
  return program ? makeNativeMain(program, judgement) : std::nullopt;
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

/// The reduced failure, with the simplest witness and all that is known of it.
static Failure polish(Sandbox &sandbox, const Diagnosis &diagnosis) {
  Failure reduced = diagnosis.reduced;
  if (diagnosis.isComplete && reduced.judgement.witness) {
    FailsAlike predicate(sandbox, reduced);
    predicate.simplifyWitness();
    reduced = predicate.failure();
    reduced.judgement.pass = diagnosis.reduced.judgement.pass;
  }
  confirmNatively(sandbox, reduced);
  // A step that was named before the reduction has another line by now.
  reduced.judgement.step.reset();
  reduced.judgement.step = withWrongStep(sandbox, reduced).judgement.step;
  return reduced;
}

Finding Triage::describe(const Diagnosis &diagnosis) {
  llvm::SaveAndRestore restore(sandbox.options.checksStructure,
                               diagnosis.needsStructure);
  const Failure &original = diagnosis.original;
  Failure reduced = polish(sandbox, diagnosis);
  const Toolchain &toolchain = sandbox.toolchain();
  const CaseText &text = reduced.text;
  Finding finding{
      .signature = diagnosis.signature,
      .judgement = reduced.judgement,
      .pattern = blamePattern(sandbox, reduced).name,
      .culprit = diagnosis.culprit ? diagnosis.culprit->describe() : "",
      .edit = reduced.output.empty() ? ""
                                     : sandbox.run(editOf, text, reduced.output)
                                           .value_or(Edit())
                                           .describe(2),
      .stack = reduced.stack,
      .pipeline = text.pipeline,
      .version = toolchain.version(),
      .allowReassociation = text.allowReassociation,
      .input = caseFile(text, toolchain),
      .output = reduced.output,
      .original = caseFile(original.text, toolchain),
      .ops = diagnosis.ops,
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
  const LoweringOptions &lowering = sandbox.options.lowering;
  if (!lowering.pipeline.empty())
    finding.loweringFlags.push_back("--lower-with=" + lowering.pipeline);
  for (const Source &library : lowering.libraries)
    finding.loweringFlags.push_back("--library=" + library.file);
  if (auto native = sandbox.run(nativeRunOf, text, reduced.judgement)
                        .value_or(std::nullopt)) {
    finding.nativeMain = native->program;
    finding.nativeLowering = native->lowering;
  }
  return finding;
}
