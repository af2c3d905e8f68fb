// The parts of the math dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_MATH_DIALECT_H
#define ASSAY_DIALECTS_MATH_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class PassTable;
class SemanticsTable;

void addMathSemantics(SemanticsTable &table);
void addMathPasses(PassTable &table);

void registerMath(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_MATH_DIALECT_H
