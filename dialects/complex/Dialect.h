// The parts of the complex dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_COMPLEX_DIALECT_H
#define ASSAY_DIALECTS_COMPLEX_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addComplexSemantics(SemanticsTable &table);
void addComplexPasses(PassTable &table);
void addComplexPieces(GeneratorTable &table);

void registerComplex(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_COMPLEX_DIALECT_H
