// The generators that the table of passes describes: one for each pass and
// target, and those of whole pipelines.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_RECIPES_H
#define ASSAY_FUZZ_TARGETS_TARGETS_RECIPES_H

#include "generators/builder/Generator.h"
#include "generators/schedules/PassDrawer.h"

namespace assay {

/// Adds all of them. `registered` gives the options to draw, and the passes
/// that the table does not know. A later call replaces an earlier one's.
void addTransformGenerators(GeneratorRegistry &registry,
                            llvm::ArrayRef<RegisteredPass> registered = {});

/// The target `pipelines`: random sequences, and paths down to `llvm`.
void addPipelineGenerators(GeneratorRegistry &registry,
                           const PassDrawer &drawer);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_TARGETS_RECIPES_H
