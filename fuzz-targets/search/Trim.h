// Shrinks a kept program, so that its mutations fall on the ops that matter.

#ifndef ASSAY_FUZZ_TARGETS_SEARCH_TRIM_H
#define ASSAY_FUZZ_TARGETS_SEARCH_TRIM_H

#include "passes/ir/Case.h"

namespace assay {

/// Makes the program of `testCase` smaller and more general while it
/// `stillServes`, which is asked about a bounded number of times.
void trim(Case &testCase, llvm::function_ref<bool(const Case &)> stillServes);

/// A copy in which the first scalar arguments are constants, each of a number
/// that is its own in every call, if that number `isWanted`. Null if none is.
mlir::OwningOpRef<mlir::ModuleOp>
colourArguments(mlir::ModuleOp program,
                llvm::function_ref<bool(uint64_t)> isWanted);

/// An op that has lost its user would give its operands a use too many.
void eraseDeadOps(mlir::ModuleOp program);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SEARCH_TRIM_H
