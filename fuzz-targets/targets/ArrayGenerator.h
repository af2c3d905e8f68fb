// The target `array`: LLZK functions over arrays, and the passes that turn
// arrays into scalars.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_ARRAYGENERATOR_H
#define ASSAY_FUZZ_TARGETS_TARGETS_ARRAYGENERATOR_H

#include "generators/builder/Generator.h"

namespace assay {

void addArrayGenerators(GeneratorRegistry &registry);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_TARGETS_ARRAYGENERATOR_H
