// The parts of the linalg dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_LINALG_DIALECT_H
#define ASSAY_DIALECTS_LINALG_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class SemanticsTable;

void addLinalgSemantics(SemanticsTable &table);
void addLinalgAggregateSemantics(SemanticsTable &table);

void registerLinalg(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_DIALECT_H
