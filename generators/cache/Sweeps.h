// Builds a function as reverse-mode differentiation leaves it: a forward sweep
// that pushes values, then a reverse sweep of the same structure that pops them
// and updates gradients. It keeps the preconditions of Enzyme's cache removal.

#ifndef ASSAY_GENERATORS_CACHE_SWEEPS_H
#define ASSAY_GENERATORS_CACHE_SWEEPS_H

#include "generators/ProgramBuilder.h"
#include "generators/cache/Shapes.h"

namespace assay {

/// Builds the public function `@f`.
void buildSweeps(ProgramBuilder &b, const CacheShapes &shapes);

} // namespace assay

#endif // ASSAY_GENERATORS_CACHE_SWEEPS_H
