// The parts of the TOSA dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_TOSA_DIALECT_H
#define ASSAY_DIALECTS_TOSA_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addTosaElementwise(SemanticsTable &table);
void addTosaQuantized(SemanticsTable &table);
void addTosaProducts(SemanticsTable &table);
void addTosaReductions(SemanticsTable &table);
void addTosaResize(SemanticsTable &table);
void addTosaLayout(SemanticsTable &table);
void addTosaShapes(SemanticsTable &table);
void addTosaGraphs(SemanticsTable &table);
void addTosaPieces(GeneratorTable &table);
void addTosaPasses(PassTable &table);

void registerTosa(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_TOSA_DIALECT_H
