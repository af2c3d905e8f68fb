// The parts of the memref dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_MEMREF_DIALECT_H
#define ASSAY_DIALECTS_MEMREF_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addMemRefSemantics(SemanticsTable &table);
void addMemRefViewSemantics(SemanticsTable &table);
void addMemRefPasses(PassTable &table);
void addMemRefAssumptions(SemanticsTable &table);
void addRunnerUtils(SemanticsTable &table);
void addAccessPieces(GeneratorTable &table);
void addMemRefPrograms(GeneratorTable &table);
void addViewPieces(GeneratorTable &table);
void addMemRefConcurrency(SemanticsTable &table, AtomicTable &atomics);

void registerMemRef(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_MEMREF_DIALECT_H
