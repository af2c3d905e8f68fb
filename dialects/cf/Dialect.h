// The parts of the cf dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_CF_DIALECT_H
#define ASSAY_DIALECTS_CF_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addControlFlowSemantics(SemanticsTable &table);
void addControlFlowReductions(ReductionTable &table);
void addBranchPieces(GeneratorTable &table);
void addBranchMutations(MutationTable &table);

void registerControlFlow(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_CF_DIALECT_H
