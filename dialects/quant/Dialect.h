// The parts of the quant dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_QUANT_DIALECT_H
#define ASSAY_DIALECTS_QUANT_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addQuantSemantics(SemanticsTable &table);
void addQuantPieces(GeneratorTable &table);
void addQuantPasses(PassTable &table);

void registerQuant(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_QUANT_DIALECT_H
