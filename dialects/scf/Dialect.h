// The parts of the scf dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_SCF_DIALECT_H
#define ASSAY_DIALECTS_SCF_DIALECT_H

#include "registry/Registry.h"

namespace assay {

struct ShapeTable;
class PassTable;
class SemanticsTable;

void addSCFSemantics(SemanticsTable &table);
void addParallelSemantics(SemanticsTable &table);
void addSCFPasses(PassTable &table);
void addSCFSignatures(ShapeTable &shapes);

void registerSCF(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_SCF_DIALECT_H
