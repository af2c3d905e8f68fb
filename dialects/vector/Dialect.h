// The parts of the vector dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_VECTOR_DIALECT_H
#define ASSAY_DIALECTS_VECTOR_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addVectorPasses(PassTable &table);
void addVectorPrinting(SemanticsTable &table);
void addVectorShuffles(SemanticsTable &table);
void addVectorReductions(SemanticsTable &table);
void addVectorAccesses(SemanticsTable &table);
void addVectorMasks(SemanticsTable &table);
void addScalableOps(SemanticsTable &table);
void addVectorScaling(ScaleTable &table);
void addVectorPromises(PromiseTable &table);
void addLaneCombiners(GeneratorTable &table);
void addLaneMovers(GeneratorTable &table);
void addVectorPrograms(GeneratorTable &table);
void addTransferPieces(GeneratorTable &table);

void registerVector(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_VECTOR_DIALECT_H
