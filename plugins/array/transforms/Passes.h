// The passes of the array plugin, and the steps that they are made of.

#ifndef ASSAY_PLUGINS_ARRAY_TRANSFORMS_PASSES_H
#define ASSAY_PLUGINS_ARRAY_TRANSFORMS_PASSES_H

#include "plugins/array/dialects/Dialects.h"

#include <functional>

namespace assay::llzk {

/// Replaces each statically shaped array in a signature, a call or a return by
/// its elements, in row-major order.
void splitSignatures(mlir::Operation *root);

/// Leaves statically shaped arrays with only empty `array.new`s, reads and
/// writes, where their sizes are not asked for at run time.
void expandArrayOps(mlir::Operation *root);

/// Whether `op`, apart from its regions, may change what `write` has stored.
bool mayOverwrite(mlir::Operation *op, WriteOp write);

/// Gives a read in a nested region, where mem2reg does not reach, the value of
/// an earlier write that nothing `overwrites` on the way.
void forwardWrites(
    mlir::Operation *root,
    llvm::function_ref<bool(mlir::Operation *, WriteOp)> overwrites);

/// Erases the arrays that an op named `allocator` makes and that are only
/// written, with their writes and whatever is dead after that.
void removeWriteOnlyArrays(mlir::Operation *root, llvm::StringRef allocator);

/// Registers `llzk-array-to-scalar`. It runs `simplify` between expanding the
/// arrays' ops and promoting their elements.
void registerArrayToScalar(std::function<void(mlir::Operation *)> simplify);

/// Whether `op`, or one in its regions, may read or write a global.
bool mayTouchGlobals(mlir::Operation *op);

/// Registers `llzk-duplicate-op-elim`, and `llzk-duplicate-read-write-elim`,
/// which forgets what it knows of globals at an op that `touches` them.
void registerDuplicateRemoval(bool (*touches)(mlir::Operation *));

/// Registers `llzk-remove-unused-discardable-allocations`.
void registerRemoveUnusedAllocations();

} // namespace assay::llzk

#endif // ASSAY_PLUGINS_ARRAY_TRANSFORMS_PASSES_H
