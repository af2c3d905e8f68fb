// The parts of Enzyme's dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_ENZYME_DIALECT_H
#define ASSAY_DIALECTS_ENZYME_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addEnzymeSemantics(SemanticsTable &table);
void addEnzymePasses(PassTable &table);
void addEnzymeReductions(ReductionTable &table);
void addSweepPieces(GeneratorTable &table);

void registerEnzyme(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_DIALECT_H
