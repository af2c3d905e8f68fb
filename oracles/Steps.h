// Judges a pipeline after each of its passes. A fault that a later pass would
// hide is then seen, and an output without a meaning loses only its own step.

#ifndef ASSAY_ORACLES_STEPS_H
#define ASSAY_ORACLES_STEPS_H

#include "oracles/Judge.h"

namespace assay {

/// Like Judge::judge(). A case that `isDivisible` ends at its first finding or
/// failed pass, and otherwise has the verdict of its weakest step. A step that
/// cannot be judged against the one before it is judged against the source.
std::vector<Outcome>
judgeByStep(Judge &judge, llvm::ArrayRef<Case> cases,
            llvm::function_ref<bool(const Case &)> isDivisible,
            llvm::function_ref<void(size_t)> prepare = {});

} // namespace assay

#endif // ASSAY_ORACLES_STEPS_H
