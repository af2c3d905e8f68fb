// The targets that come with the product, and the kinds of program that they
// feed to their passes.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_TARGETS_H
#define ASSAY_FUZZ_TARGETS_TARGETS_TARGETS_H

#include "generators/builder/GeneratorTable.h"
#include "generators/schedules/PassDrawer.h"

namespace assay {

/// The kinds of all dialects, and those that mix them.
llvm::ArrayRef<ProgramKind> programKinds();
std::vector<ProgramKind> mixedKinds();
/// The kinds that `names` lists, as Feed::programs does.
std::vector<const ProgramKind *> kindsNamed(llvm::StringRef names);

void addArrayTarget(GeneratorRegistry &registry);
void addCacheTarget(GeneratorRegistry &registry);
/// `mem2reg` and `sroa`.
void addSlotTargets(GeneratorRegistry &registry);

// The target `tiling`: what a transform schedule can say, what only the bundled
// pass `assay-tile` reaches, and MLIR's own passes that tile loop nests.
void addScheduledTilings(GeneratorRegistry &registry);
void addInterfaceTilings(GeneratorRegistry &registry);
void addLoopTilings(GeneratorRegistry &registry);

/// The generators that the rows of passes describe. `registered` gives the
/// options to draw, and the passes that have no row. A later call replaces an
/// earlier one's.
void addPassTargets(GeneratorRegistry &registry,
                    llvm::ArrayRef<RegisteredPass> registered = {});
/// A few passes in a row, on scalar programs.
void addScalarSequences(GeneratorRegistry &registry, const PassDrawer &drawer);
/// Random sequences of passes, and paths down to `llvm`.
void addPipelineTarget(GeneratorRegistry &registry, const PassDrawer &drawer);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_TARGETS_TARGETS_H
