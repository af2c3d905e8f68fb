// The parts of the bufferization dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_BUFFERIZATION_DIALECT_H
#define ASSAY_DIALECTS_BUFFERIZATION_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addBufferizationSemantics(SemanticsTable &table);
void addBufferizationPasses(PassTable &table);
void addBufferizationPieces(GeneratorTable &table);

void registerBufferization(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_BUFFERIZATION_DIALECT_H
