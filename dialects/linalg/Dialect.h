// The parts of the linalg dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_LINALG_DIALECT_H
#define ASSAY_DIALECTS_LINALG_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addLinalgSemantics(SemanticsTable &table);
void addLinalgAggregateSemantics(SemanticsTable &table);
void addLinalgPasses(PassTable &table);
void addScheduleReductions(ReductionTable &table);
void addLinalgReductions(ReductionTable &table, EditTable &edits);
void addLinalgLowering(LoweringTable &table);
void addNamedOpPieces(GeneratorTable &table);
void addLinalgOverwrites(GeneratorTable &table);
void addLinalgPrograms(GeneratorTable &table);
void addStructuredPieces(GeneratorTable &table);
void addUnstructuredPieces(GeneratorTable &table);
void addChainViews(GeneratorTable &table);
void addLinalgTraits(TraitTable &traits);

void registerLinalg(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_DIALECT_H
