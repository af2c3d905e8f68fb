// The parts of the ml_program dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_ML_PROGRAM_DIALECT_H
#define ASSAY_DIALECTS_ML_PROGRAM_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class PassTable;
class SemanticsTable;

void addMLProgramSemantics(SemanticsTable &table);
void addMLProgramPasses(PassTable &table);

void registerMLProgram(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_ML_PROGRAM_DIALECT_H
