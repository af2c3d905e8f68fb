// The pass `remove-unnecessary-enzyme-ops`.

#ifndef ASSAY_PASSES_PLUGINS_CACHE_PASS_H
#define ASSAY_PASSES_PLUGINS_CACHE_PASS_H

#include "passes/plugins/cache/Rules.h"

#include <memory>

namespace assay::cache {

/// Registers the pass. `description` tells it apart from Enzyme's own.
void registerCacheRemoval(const std::shared_ptr<const Rules> &rules,
                          llvm::StringLiteral description);

} // namespace assay::cache

#endif // ASSAY_PASSES_PLUGINS_CACHE_PASS_H
