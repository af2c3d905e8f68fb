// Builds a function as reverse-mode differentiation leaves it: a forward sweep
// that pushes values, then a reverse sweep of the same structure that pops them
// and updates gradients. It keeps the preconditions of Enzyme's cache removal.

#ifndef ASSAY_DIALECTS_ENZYME_PIECES_SWEEPS_H
#define ASSAY_DIALECTS_ENZYME_PIECES_SWEEPS_H

#include "dialects/enzyme/pieces/Shapes.h"
#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// Builds the public function `@f`.
void buildSweeps(ProgramBuilder &b, const CacheShapes &shapes);

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_PIECES_SWEEPS_H
