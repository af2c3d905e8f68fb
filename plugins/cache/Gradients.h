// Turns the gradients that a loop or an if touches into values that it carries
// or yields.

#ifndef ASSAY_PLUGINS_CACHE_GRADIENTS_H
#define ASSAY_PLUGINS_CACHE_GRADIENTS_H

#include "plugins/cache/Rules.h"

namespace assay::cache {

/// Moves the gets and sets that lie directly in `op`, an `scf.for`,
/// `affine.for` or `scf.if`, one level out: a get before it, and a set after
/// it. A gradient that is also accessed deeper in `op` stays. This may replace
/// `op`.
void liftGradients(mlir::Operation *op, const Rules &rules);

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_GRADIENTS_H
