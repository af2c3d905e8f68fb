// Judges each step of a case against its own input, under its own liberties. A
// fault that a later step would hide or excuse is then seen, and a program
// without a meaning loses only the steps beside it. Private to this folder.

#ifndef ASSAY_ORACLES_JUDGE_STEPS_H
#define ASSAY_ORACLES_JUDGE_STEPS_H

#include "oracles/judge/Stages.h"

namespace assay {

/// Each function gets the finding of its first wrong step, or else the verdict
/// of its weakest. Steps that cannot be judged alone are judged together. If a
/// run has failed, its verdict follows the findings, and replaces all else.
Outcome judgeStages(Judge &judge, const Case &testCase, Stages stages,
                    const JudgeOptions &options);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_STEPS_H
