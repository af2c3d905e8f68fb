// The family of scalar programs that mix `arith`, `index`, `math`, `cf`, `scf`,
// `memref` and calls, for the passes that work on any such code.

#ifndef ASSAY_GENERATORS_SCALAR_SCALAR_H
#define ASSAY_GENERATORS_SCALAR_SCALAR_H

#include "generators/PassDrawer.h"
#include "generators/ProgramKind.h"

namespace assay {

std::vector<ProgramKind> scalarKinds();

void addScalarGenerators(GeneratorRegistry &registry,
                         const PassDrawer &drawer = PassDrawer());

} // namespace assay

#endif // ASSAY_GENERATORS_SCALAR_SCALAR_H
