// Turns the values that an arm of an if caches into results of that if.

#ifndef ASSAY_PASSES_PLUGINS_CACHE_IFCACHES_H
#define ASSAY_PASSES_PLUGINS_CACHE_IFCACHES_H

#include "passes/plugins/cache/CacheRecord.h"
#include "passes/plugins/cache/Rules.h"

namespace assay::cache {

/// Moves the caches of a crossing between two `scf.if` ops one level out. This
/// may replace the forward op.
void liftIfCaches(const Crossing &crossing, const Rules &rules);

} // namespace assay::cache

#endif // ASSAY_PASSES_PLUGINS_CACHE_IFCACHES_H
