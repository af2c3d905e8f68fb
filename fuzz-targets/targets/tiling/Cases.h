// The generators of the target `tiling`.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_TILING_CASES_H
#define ASSAY_FUZZ_TARGETS_TARGETS_TILING_CASES_H

#include "generators/builder/Generator.h"

namespace assay {

/// Tilings that a transform schedule can say.
void addScheduledTilings(GeneratorRegistry &registry);

/// Tilings that only the bundled pass `assay-tile` reaches, and its checks of
/// the contracts.
void addInterfaceTilings(GeneratorRegistry &registry);

/// MLIR's own passes that tile loop nests.
void addLoopTilings(GeneratorRegistry &registry);

inline void addTilingGenerators(GeneratorRegistry &registry) {
  addScheduledTilings(registry);
  addInterfaceTilings(registry);
  addLoopTilings(registry);
}

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_TARGETS_TILING_CASES_H
