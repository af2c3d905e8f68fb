// Turns the values that an arm of an if caches into results of that if.

#ifndef ASSAY_PLUGINS_CACHE_IFCACHES_H
#define ASSAY_PLUGINS_CACHE_IFCACHES_H

#include "plugins/cache/CacheRecord.h"
#include "plugins/cache/Rules.h"

namespace assay::cache {

/// Moves the caches of a crossing between two `scf.if` ops one level out. This
/// may replace the forward op.
void liftIfCaches(const Crossing &crossing, const Rules &rules);

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_IFCACHES_H
