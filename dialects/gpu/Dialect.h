// The parts of the gpu dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_GPU_DIALECT_H
#define ASSAY_DIALECTS_GPU_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addGPUSemantics(SemanticsTable &table);
void addGPUPieces(GeneratorTable &table);
void addGPUPasses(PassTable &table);

void registerGPU(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_GPU_DIALECT_H
