#include "reducer/search/Workshop.h"

using namespace assay;

mlir::ModuleOp Workbench::parse(const CaseText &text) {
  if (!parsed || parsedText != text.program.text) {
    parsedText = text.program.text;
    parsed =
        llvm::expectedToOptional(parseSource(text.program, judge.context()))
            .value_or(nullptr);
  }
  return *parsed;
}

std::optional<Case> Workbench::copy(const CaseText &text) {
  mlir::ModuleOp program = parse(text);
  if (!program)
    return std::nullopt;
  return toCase(text, program.clone());
}

static Limits tightened(Limits limits) {
  limits.passSeconds = std::min(limits.passSeconds, 0.15);
  limits.otherSeconds = std::min(limits.otherSeconds, 2.0);
  return limits;
}

Workshop::Workshop(Judge &judge)
    : inner(judge), settings(judge.defaults), isolated(judge),
      impatient(judge, tightened(judge.toolchain().options().limits)),
      bench(judge), worker(
                        [this](llvm::StringRef request) {
                          Address<Dispatch> dispatch;
                          fromWire(request, dispatch);
                          return dispatch.pointer(bench, request);
                        },
                        judge.toolchain().options().limits) {}

Reply Workshop::call(llvm::StringRef request) {
  // A context never frees what it has parsed, and a new fork has a clean one.
  constexpr size_t bytesPerWorker = 64 << 20;
  bytesServed += request.size();
  if (bytesServed > bytesPerWorker) {
    worker.stop();
    bytesServed = request.size();
  }
  return worker.call(request);
}

/// A case that is only on its way to a finding is neither confirmed nor
/// audited.
static JudgeOptions forTrial(JudgeOptions options,
                             const RefinementOptions &refinement) {
  options.refinement = refinement;
  options.refinement.native = std::min(refinement.native, NativeUse::TakeOver);
  return options;
}

CaseReport Workshop::confirm(const CaseText &text,
                             RefinementOptions refinement) {
  refinement.effort = Effort::Thorough;
  refinement.native = NativeUse::Confirm;
  JudgeOptions options = settings;
  options.refinement = std::move(refinement);
  return isolated.judge(text, options);
}

std::vector<CaseReport> Workshop::judge(llvm::ArrayRef<CaseText> texts,
                                        const RefinementOptions &refinement) {
  return isolated.judge(texts, forTrial(settings, refinement));
}

CaseReport Workshop::judge(const CaseText &text,
                           const RefinementOptions &refinement,
                           Patience patience) {
  JudgeOptions options = forTrial(settings, refinement);
  if (patience == Patience::Hasty)
    return impatient.judgeHastily(text, options);
  return (patience == Patience::Full ? isolated : impatient)
      .judge(text, options);
}

CaseReport Workshop::judgeOnInput(const CaseText &text,
                                  RefinementOptions refinement) {
  CaseReport report = judge(text, refinement);
  if (refinement.arguments.empty() ||
      decisive(report.judgements).verdict != Verdict::Error)
    return report;
  refinement.arguments.clear();
  return judge(text, refinement);
}

static std::string reprint(Workbench &bench, const CaseText &text) {
  mlir::ModuleOp program = bench.parse(text);
  return program ? printFaithfully(program) : "";
}

llvm::Expected<CaseText> Workshop::normalize(const CaseText &text) {
  CaseText result = text.with(text.program, text.pipeline);
  std::string printed;
  if (!text.schedule && !toolchain().isExternal())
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
