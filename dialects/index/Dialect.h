// The parts of the index dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_INDEX_DIALECT_H
#define ASSAY_DIALECTS_INDEX_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addIndexSemantics(SemanticsTable &table);
void addIndexPieces(GeneratorTable &table);

void registerIndex(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_INDEX_DIALECT_H
