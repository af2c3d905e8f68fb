// The parts of the scf dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_SCF_DIALECT_H
#define ASSAY_DIALECTS_SCF_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addSCFSemantics(SemanticsTable &table);
void addParallelSemantics(SemanticsTable &table);
void addSCFPasses(PassTable &table);
void addSCFPieces(GeneratorTable &table);
void addSCFMutations(MutationTable &table);

void registerSCF(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_SCF_DIALECT_H
