// The family of scalar programs that mix `arith`, `index`, `math`, `cf`, `scf`,
// `memref` and calls, for the passes that work on any such code.

#ifndef ASSAY_GENERATORS_SCALAR_SCALAR_H
#define ASSAY_GENERATORS_SCALAR_SCALAR_H

#include "generators/Generator.h"

namespace assay {

void registerScalarGenerators(GeneratorRegistry &registry);

} // namespace assay

#endif // ASSAY_GENERATORS_SCALAR_SCALAR_H
