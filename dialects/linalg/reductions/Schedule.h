// Keeps the schedule and the pass options in step with a change of the ops that
// they speak of.

#ifndef ASSAY_DIALECTS_LINALG_REDUCTIONS_SCHEDULE_H
#define ASSAY_DIALECTS_LINALG_REDUCTIONS_SCHEDULE_H

#include "reducer/reductions/Reduction.h"

namespace assay::reductions {

/// Lets whatever selected the ops named `from` select those named `to`.
void renameSelectedOp(Draft &draft, llvm::StringRef from, llvm::StringRef to);

/// Removes `loop` from the lists of sizes and of loops.
void dropLoopFromRequests(Draft &draft, unsigned loop);

} // namespace assay::reductions

#endif // ASSAY_DIALECTS_LINALG_REDUCTIONS_SCHEDULE_H
