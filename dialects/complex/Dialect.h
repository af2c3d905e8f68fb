// The parts of the complex dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_COMPLEX_DIALECT_H
#define ASSAY_DIALECTS_COMPLEX_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class PassTable;
class SemanticsTable;

void addComplexSemantics(SemanticsTable &table);
void addComplexPasses(PassTable &table);

void registerComplex(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_COMPLEX_DIALECT_H
