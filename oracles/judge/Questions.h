// The worker's side of IsolatedJudge: reads the text of a case, and has the
// judge answer a question about it.

#ifndef ASSAY_ORACLES_JUDGE_QUESTIONS_H
#define ASSAY_ORACLES_JUDGE_QUESTIONS_H

#include "oracles/judge/CaseReport.h"

namespace assay {

struct ResolvedPipeline {
  /// As Runner::anchor() gives it.
  std::string text;
  /// As Toolchain::describe() gives it.
  std::string origin;
};

/// Reads each program, and embeds its schedule.
std::vector<PassRun> readCaseTexts(Runner &runner,
                                   llvm::ArrayRef<CaseText> texts);

std::vector<CaseReport> judgeCaseTexts(Judge &judge,
                                       llvm::ArrayRef<CaseText> texts,
                                       const JudgeOptions &options);

CaseReport compareCaseTexts(Judge &judge, const CaseText &source,
                            const Source &target, const JudgeOptions &options);

/// A tool's print of the program; "" if it is read in this process.
llvm::Expected<std::string> loadCaseText(Judge &judge, const CaseText &text);

llvm::Expected<ResolvedPipeline> resolvePipelineText(Judge &judge,
                                                     llvm::StringRef pipeline);

RunResult interpretCaseText(Judge &judge, const CaseText &text);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_QUESTIONS_H
