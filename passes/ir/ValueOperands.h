// The operands of external functions that were values before a lowering gave
// them memory. A callee only reads such a buffer, and does not keep it.

#ifndef ASSAY_PASSES_IR_VALUEOPERANDS_H
#define ASSAY_PASSES_IR_VALUEOPERANDS_H

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Marks them in the declarations of `lowered`, which was made from `written`.
/// Returns whether there are any.
bool markValueOperands(mlir::ModuleOp lowered, mlir::ModuleOp written);

/// Whether operand `index` of the `count` of a call may be such a one.
bool standsForValue(mlir::Operation *declaration, size_t index, size_t count);

} // namespace assay

#endif // ASSAY_PASSES_IR_VALUEOPERANDS_H
