// The parts of the math dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_MATH_DIALECT_H
#define ASSAY_DIALECTS_MATH_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addMathSemantics(SemanticsTable &table);
void addMathPasses(PassTable &table);
void addMathPieces(GeneratorTable &table);

void registerMath(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_MATH_DIALECT_H
