// The family of scalar programs that mix `arith`, `index`, `math`, `cf`, `scf`,
// `memref` and calls, for the passes that work on any such code.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_SCALAR_H
#define ASSAY_FUZZ_TARGETS_TARGETS_SCALAR_H

#include "generators/builder/ProgramKind.h"
#include "generators/schedules/PassDrawer.h"

namespace assay {

std::vector<ProgramKind> scalarKinds();

void addScalarGenerators(GeneratorRegistry &registry,
                         const PassDrawer &drawer = PassDrawer());

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_TARGETS_SCALAR_H
