// The parts of the affine dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_AFFINE_DIALECT_H
#define ASSAY_DIALECTS_AFFINE_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addAffineSemantics(SemanticsTable &table);
void addAffineParallelSemantics(SemanticsTable &table);
void addAffinePasses(PassTable &table);
void addAffineVectorAccesses(SemanticsTable &table);
void addAffineSyntax(SyntaxTable &table);
void addAffinePrograms(GeneratorTable &table);

void registerAffine(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_AFFINE_DIALECT_H
