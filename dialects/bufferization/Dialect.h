// The parts of the bufferization dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_BUFFERIZATION_DIALECT_H
#define ASSAY_DIALECTS_BUFFERIZATION_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class PassTable;
class SemanticsTable;

void addBufferizationSemantics(SemanticsTable &table);
void addBufferizationPasses(PassTable &table);

void registerBufferization(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_BUFFERIZATION_DIALECT_H
