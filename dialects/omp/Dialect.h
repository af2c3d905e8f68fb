// The parts of the omp dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_OMP_DIALECT_H
#define ASSAY_DIALECTS_OMP_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addOpenMPSemantics(SemanticsTable &table, AtomicTable &atomics);
void addOpenMPPieces(GeneratorTable &table);
void addOpenMPPasses(PassTable &table);

void registerOpenMP(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_OMP_DIALECT_H
