// The functions of a draft, and the edits of their bodies that several
// reductions make.

#ifndef ASSAY_REDUCER_REDUCTIONS_FUNCTION_H
#define ASSAY_REDUCER_REDUCTIONS_FUNCTION_H

#include "passes/ir/AnyFunction.h"
#include "reducer/reductions/Reduction.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace assay::reductions {

using Function = AnyFunction;

llvm::SmallVector<Function> functionsOf(const Draft &draft);

/// A value of `type` that `user` may use: a new argument if its function has no
/// callers, else a constant. Null if there is none.
mlir::Value standIn(Draft &draft, mlir::Type type, mlir::Operation *user);

/// Ends `block`, of the body of `function`, with a return of `values`.
void appendReturn(Function function, mlir::Block *block,
                  mlir::ValueRange values);

llvm::SmallVector<mlir::BranchOpInterface> branchesOf(Draft &draft);
void removeUnreachableBlocks(mlir::Region &region);

/// Replaces `op` by one run through its `block`.
void inlineBlockOf(Draft &draft, mlir::Operation *op, mlir::Block &block);

} // namespace assay::reductions

#endif // ASSAY_REDUCER_REDUCTIONS_FUNCTION_H
