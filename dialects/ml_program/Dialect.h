// The parts of the ml_program dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_ML_PROGRAM_DIALECT_H
#define ASSAY_DIALECTS_ML_PROGRAM_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addMLProgramSemantics(SemanticsTable &table);
void addMLProgramPasses(PassTable &table);
void addMLProgramPieces(GeneratorTable &table);

void registerMLProgram(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_ML_PROGRAM_DIALECT_H
