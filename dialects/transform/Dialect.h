// The parts of the transform dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_TRANSFORM_DIALECT_H
#define ASSAY_DIALECTS_TRANSFORM_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addTransformPasses(PassTable &table);
void addProgramSteps(GeneratorTable &table);
void addStructuredSteps(GeneratorTable &table);

void registerTransform(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_TRANSFORM_DIALECT_H
