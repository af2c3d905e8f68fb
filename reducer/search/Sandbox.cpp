#include "reducer/search/Sandbox.h"

using namespace assay;

mlir::ModuleOp WorkerState::parse(const CaseText &text) {
  if (!parsed || parsedText != text.program.text) {
    parsedText = text.program.text;
    parsed =
        llvm::expectedToOptional(parseSource(text.program, judge.context()))
            .value_or(nullptr);
  }
  return *parsed;
}

std::optional<Case> WorkerState::copy(const CaseText &text) {
  mlir::ModuleOp program = parse(text);
  if (!program)
    return std::nullopt;
  return toCase(text, program.clone());
}

/// A case that is only on its way to a finding is neither confirmed nor
/// audited.
static JudgeOptions forTrial(JudgeOptions options,
                             const RefinementOptions &refinement) {
  options.refinement = refinement;
  options.refinement.native = std::min(refinement.native, NativeUse::TakeOver);
  return options;
}

std::vector<CaseReport> Sandbox::judge(llvm::ArrayRef<CaseText> texts,
                                       const RefinementOptions &refinement) {
  return isolated.judge(texts, forTrial(options, refinement));
}

CaseReport Sandbox::judge(const CaseText &text,
                          const RefinementOptions &refinement,
                          Patience patience) {
  return isolated.judge(text, forTrial(options, refinement), patience);
}

CaseReport Sandbox::judgeOnInput(const CaseText &text,
                                 RefinementOptions refinement) {
  CaseReport report = judge(text, refinement);
  if (refinement.arguments.empty() ||
      decisive(report.judgements).verdict != Verdict::Error)
    return report;
  refinement.arguments.clear();
  return judge(text, refinement);
}

static std::string reprint(WorkerState &state, const CaseText &text) {
  mlir::ModuleOp program = state.parse(text);
  return program ? printFaithfully(program) : "";
}

llvm::Expected<CaseText> Sandbox::normalize(const CaseText &text) {
  CaseText result = text.with(text.program, text.pipeline);
  std::string printed;
  if (!text.schedule && text.preparation.empty() && runner().sharesProcess())
    printed = run(reprint, result).value_or("");
  if (printed.empty()) {
    llvm::Expected<Case> loaded = isolated.load(text);
    if (!loaded)
      return loaded.takeError();
    result.pipeline = loaded->pipeline;
    result.program.text = printGeneric(*loaded->program);
    printed = run(reprint, result).value_or(result.program.text);
  }
  if (!result.pipeline.empty()) {
    llvm::Expected<ResolvedPipeline> resolved =
        isolated.resolve(result.pipeline);
    if (!resolved)
      return resolved.takeError();
    result.pipeline = resolved->text;
  }
  result.program = {printed};
  return result;
}

std::string assay::printVerified(mlir::ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module.print(os, mlir::OpPrintingFlags().assumeVerified());
  return text;
}
