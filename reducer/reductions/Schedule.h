// Keeps the schedule and the pass options in step with a change of the ops that
// they speak of.

#ifndef ASSAY_REDUCER_REDUCTIONS_SCHEDULE_H
#define ASSAY_REDUCER_REDUCTIONS_SCHEDULE_H

#include "reducer/reductions/Reduction.h"

#include <set>

namespace assay::reductions {

/// Lets whatever selected the ops named `from` select those named `to`.
void renameSelectedOp(Draft &draft, llvm::StringRef from, llvm::StringRef to);

/// Removes `loop` from the lists of sizes and of loops.
void dropLoopFromRequests(Draft &draft, unsigned loop);

/// How the program computes each size that its schedule takes from it. An edit
/// of one could make it zero or negative, which would be the caller's fault.
std::set<std::string> runTimeSizesOf(mlir::ModuleOp program);

} // namespace assay::reductions

#endif // ASSAY_REDUCER_REDUCTIONS_SCHEDULE_H
