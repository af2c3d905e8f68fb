// Finds the caches whose one push and one pop provably belong together.

#ifndef ASSAY_PLUGINS_CACHE_CACHERECORD_H
#define ASSAY_PLUGINS_CACHE_CACHERECORD_H

#include "plugins/cache/Dialect.h"

namespace assay::cache {

/// Whether `handle` comes straight from an init and is only pushed to, popped,
/// set or read, so that its users are all of its accesses.
bool isPrivateHandle(mlir::Value handle);

/// Whether running `op` again on the same operands gives the same results.
bool isRepeatable(mlir::Operation *op);

/// A cache with exactly one push and one pop.
struct CacheRecord {
  InitOp init;
  PushOp push;
  PopOp pop;
};

/// The caches that go from a block of a forward loop or if to the block that
/// mirrors it in a reverse one. The two blocks run equally often, and the last
/// run of `from` belongs to the first run of `to`.
struct Crossing {
  mlir::Block *from, *to;
  llvm::SmallVector<CacheRecord> records;

  mlir::Operation *forward() const { return from->getParentOp(); }
  mlir::Operation *reverse() const { return to->getParentOp(); }
};

/// The crossings that start in `block`. A cache is in none unless its push and
/// its pop sit in mirrored nests: the same kinds of op to the same depth,
/// forward first, with bounds and conditions that are provably equal.
llvm::SmallVector<Crossing> findCrossings(mlir::Block &block);

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_CACHERECORD_H
