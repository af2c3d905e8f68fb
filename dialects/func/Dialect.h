// The parts of the func dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_FUNC_DIALECT_H
#define ASSAY_DIALECTS_FUNC_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addFuncSemantics(SemanticsTable &table);
void addFuncReductions(ReductionTable &table);
void addCallerPieces(GeneratorTable &table);
void addCallPieces(GeneratorTable &table);
void addStandardVocabulary(GeneratorTable &table);

void registerFunc(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_FUNC_DIALECT_H
