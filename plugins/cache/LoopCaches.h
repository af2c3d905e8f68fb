// Turns the values that a loop caches into buffers with a slot an iteration.

#ifndef ASSAY_PLUGINS_CACHE_LOOPCACHES_H
#define ASSAY_PLUGINS_CACHE_LOOPCACHES_H

#include "plugins/cache/CacheRecord.h"
#include "plugins/cache/Rules.h"

namespace assay::cache {

/// The `memref.alloc` ops that cache removal made. Nothing else refers to those
/// buffers, so an outer loop may merge them into one of a higher rank.
using OwnBuffers = llvm::DenseSet<mlir::Operation *>;

/// Moves the invariant arithmetic of an `scf.for` or `affine.for` before it.
void hoistInvariants(mlir::Operation *loop, const Rules &rules);

/// Moves the caches of a crossing between two such loops one level out. This
/// may replace the forward op.
void liftLoopCaches(const Crossing &crossing, OwnBuffers &ownBuffers,
                    const Rules &rules);

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_LOOPCACHES_H
