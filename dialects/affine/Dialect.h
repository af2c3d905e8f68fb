// The parts of the affine dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_AFFINE_DIALECT_H
#define ASSAY_DIALECTS_AFFINE_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class SemanticsTable;

void addAffineSemantics(SemanticsTable &table);
void addDmaSemantics(SemanticsTable &table);

void registerAffine(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_AFFINE_DIALECT_H
