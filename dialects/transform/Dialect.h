// The parts of the transform dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_TRANSFORM_DIALECT_H
#define ASSAY_DIALECTS_TRANSFORM_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class PassTable;

void addTransformPasses(PassTable &table);

void registerTransform(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_TRANSFORM_DIALECT_H
