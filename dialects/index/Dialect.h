// The parts of the index dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_INDEX_DIALECT_H
#define ASSAY_DIALECTS_INDEX_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class SemanticsTable;

void addIndexSemantics(SemanticsTable &table);

void registerIndex(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_INDEX_DIALECT_H
