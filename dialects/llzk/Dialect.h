// The parts of LLZK's dialects, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_LLZK_DIALECT_H
#define ASSAY_DIALECTS_LLZK_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addArraySemantics(SemanticsTable &table);
void addFeltSemantics(SemanticsTable &table);
void addLLZKGlobals(SemanticsTable &table);
void addLLZKGlobalPieces(GeneratorTable &table);
void addLLZKPasses(PassTable &table);
void addArrayPieces(GeneratorTable &table);
void addFeltPieces(GeneratorTable &table);

void registerLLZK(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_LLZK_DIALECT_H
