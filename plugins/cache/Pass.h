// The pass `remove-unnecessary-enzyme-ops`.

#ifndef ASSAY_PLUGINS_CACHE_PASS_H
#define ASSAY_PLUGINS_CACHE_PASS_H

#include "plugins/cache/Rules.h"

#include <memory>

namespace assay::cache {

/// Registers the pass. `description` tells it apart from Enzyme's own.
void registerCacheRemoval(const std::shared_ptr<const Rules> &rules,
                          llvm::StringLiteral description);

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_PASS_H
