// Cancels pushes against pops and sets against gets, where no control flow has
// to change for it.

#ifndef ASSAY_PLUGINS_CACHE_FORWARDING_H
#define ASSAY_PLUGINS_CACHE_FORWARDING_H

#include "mlir/IR/Operation.h"

namespace assay::cache {

/// Gives each pop directly in `block` the value of the push there that it
/// undoes, and erases both.
void forwardPushes(mlir::Block &block);

/// Does that in every block under `root`, gives each get the value of the only
/// set that can reach it, and erases the handles that are never read.
void forwardAndPrune(mlir::Operation *root);

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_FORWARDING_H
