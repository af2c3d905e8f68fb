// The parts of the affine dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_AFFINE_DIALECT_H
#define ASSAY_DIALECTS_AFFINE_DIALECT_H

#include "registry/Registry.h"

namespace assay {

struct ShapeTable;
class PassTable;
class SemanticsTable;

void addAffineSemantics(SemanticsTable &table);
void addDmaSemantics(SemanticsTable &table);
void addAffinePasses(PassTable &table);
void addAffineSignatures(ShapeTable &shapes);

void registerAffine(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_AFFINE_DIALECT_H
