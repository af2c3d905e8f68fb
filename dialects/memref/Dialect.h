// The parts of the memref dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_MEMREF_DIALECT_H
#define ASSAY_DIALECTS_MEMREF_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class PassTable;
class SemanticsTable;

void addMemRefSemantics(SemanticsTable &table);
void addMemRefViewSemantics(SemanticsTable &table);
void addMemRefPasses(PassTable &table);

void registerMemRef(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_MEMREF_DIALECT_H
