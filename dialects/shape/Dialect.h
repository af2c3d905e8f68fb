// The parts of the shape dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_SHAPE_DIALECT_H
#define ASSAY_DIALECTS_SHAPE_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addShapeSemantics(SemanticsTable &table);
void addShapePieces(GeneratorTable &table);
void addShapePasses(PassTable &table);

void registerShape(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_SHAPE_DIALECT_H
