// The target `array`: LLZK functions over arrays, and the passes that turn
// arrays into scalars.

#ifndef ASSAY_GENERATORS_ARRAY_ARRAYGENERATOR_H
#define ASSAY_GENERATORS_ARRAY_ARRAYGENERATOR_H

#include "generators/Generator.h"

namespace assay {

void addArrayGenerators(GeneratorRegistry &registry);

} // namespace assay

#endif // ASSAY_GENERATORS_ARRAY_ARRAYGENERATOR_H
