// The parts of the emitc dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_EMITC_DIALECT_H
#define ASSAY_DIALECTS_EMITC_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addEmitCOperators(SemanticsTable &table);
void addEmitCStatements(SemanticsTable &table);
void addEmitCPieces(GeneratorTable &table);
void addEmitCPasses(PassTable &table);

void registerEmitC(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_EMITC_DIALECT_H
