// The generators of the target `cache-removal`.

#ifndef ASSAY_GENERATORS_CACHE_CACHEFAMILY_H
#define ASSAY_GENERATORS_CACHE_CACHEFAMILY_H

#include "generators/Generator.h"

namespace assay {

void addCacheGenerators(GeneratorRegistry &registry);

} // namespace assay

#endif // ASSAY_GENERATORS_CACHE_CACHEFAMILY_H
