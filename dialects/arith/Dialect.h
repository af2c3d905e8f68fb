// The parts of the arith dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_ARITH_DIALECT_H
#define ASSAY_DIALECTS_ARITH_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addArithSemantics(SemanticsTable &table);
void addArithPasses(PassTable &table);
void addArithPromises(PromiseTable &table);
void addArithPieces(GeneratorTable &table);
void addArithPrograms(GeneratorTable &table);
void addRangePieces(GeneratorTable &table);
void addArithMutations(MutationTable &table);

void registerArith(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_ARITH_DIALECT_H
