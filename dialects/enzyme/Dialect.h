// The parts of Enzyme's dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_ENZYME_DIALECT_H
#define ASSAY_DIALECTS_ENZYME_DIALECT_H

#include "registry/Registry.h"

namespace assay {

struct ShapeTable;
class ReductionTable;
class PassTable;
class SemanticsTable;

void addEnzymeSemantics(SemanticsTable &table);
void addEnzymePasses(PassTable &table);
void addEnzymeReductions(ReductionTable &table);
void addEnzymeSignatures(ShapeTable &shapes);

void registerEnzyme(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_DIALECT_H
