// The parts of Enzyme's dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_ENZYME_DIALECT_H
#define ASSAY_DIALECTS_ENZYME_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class SemanticsTable;

void addEnzymeSemantics(SemanticsTable &table);

void registerEnzyme(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_DIALECT_H
