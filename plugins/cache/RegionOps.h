// Gives loops and ifs more results. Their blocks and attributes stay as they
// are, but the op itself is replaced.

#ifndef ASSAY_PLUGINS_CACHE_REGIONOPS_H
#define ASSAY_PLUGINS_CACHE_REGIONOPS_H

#include "mlir/IR/Operation.h"

namespace assay::cache {

/// The else block of an `scf.if`, made empty if it has none.
mlir::Block &ensureElse(mlir::Operation *ifOp);

/// Makes an `scf.if` yield more values, and returns the new op.
mlir::Operation *appendIfResults(mlir::Operation *ifOp,
                                 mlir::ValueRange thenValues,
                                 mlir::ValueRange elseValues);

/// Makes an `scf.for` or `affine.for` carry one more value, which starts as
/// `initial`, and returns its final value. `next` gets the value on entry to
/// the body, and returns the one to yield.
mlir::Value
appendCarriedValue(mlir::Operation *loop, mlir::Value initial,
                   llvm::function_ref<mlir::Value(mlir::Value)> next);

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_REGIONOPS_H
