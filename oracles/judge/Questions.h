// The worker's side of IsolatedJudge: reads the text of a case, and has the
// judge answer a question about it. Private to this folder.

#ifndef ASSAY_ORACLES_JUDGE_QUESTIONS_H
#define ASSAY_ORACLES_JUDGE_QUESTIONS_H

#include "oracles/judge/CaseReport.h"

namespace assay {

/// Reads each program, and embeds its schedule.
std::vector<PassRun> readCaseTexts(Runner &runner,
                                   llvm::ArrayRef<CaseText> texts);

std::vector<CaseReport> judgeCaseTexts(Judge &judge,
                                       llvm::ArrayRef<CaseText> texts,
                                       const JudgeOptions &options);

/// `pair` is the source, with the passes that made the target if any are known,
/// and the target.
CaseReport compareCaseTexts(Judge &judge, llvm::ArrayRef<CaseText> pair,
                            const JudgeOptions &options);

/// Unchanged if it can be read. The output is then a tool's print of it.
CaseReport loadCaseText(Judge &judge, const CaseText &text);

/// Unchanged if it is valid. The output is then the anchored pipeline, and the
/// reason its origin.
CaseReport resolvePipelineText(Judge &judge, llvm::StringRef pipeline);

RunResult interpretCaseText(Judge &judge, const CaseText &text);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_QUESTIONS_H
