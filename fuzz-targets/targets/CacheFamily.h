// The generators of the target `cache-removal`.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_CACHEFAMILY_H
#define ASSAY_FUZZ_TARGETS_TARGETS_CACHEFAMILY_H

#include "generators/builder/Generator.h"

namespace assay {

void addCacheGenerators(GeneratorRegistry &registry);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_TARGETS_CACHEFAMILY_H
