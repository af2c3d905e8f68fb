// The parts of the vector dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_VECTOR_DIALECT_H
#define ASSAY_DIALECTS_VECTOR_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class PassTable;
class SemanticsTable;

void addPrintingSemantics(SemanticsTable &table);
void addVectorSemantics(SemanticsTable &table);
void addVectorArithmeticSemantics(SemanticsTable &table);
void addVectorMemorySemantics(SemanticsTable &table);
void addVectorPasses(PassTable &table);

void registerVector(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_VECTOR_DIALECT_H
