// The parts of the tensor dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_TENSOR_DIALECT_H
#define ASSAY_DIALECTS_TENSOR_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addTensorSemantics(SemanticsTable &table);
void addTensorSubsetSemantics(SemanticsTable &table);
void addTensorPasses(PassTable &table);
void addTensorPieces(GeneratorTable &table);

void registerTensor(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_TENSOR_DIALECT_H
