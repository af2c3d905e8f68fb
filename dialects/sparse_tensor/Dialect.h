// The parts of the sparse_tensor dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_SPARSE_TENSOR_DIALECT_H
#define ASSAY_DIALECTS_SPARSE_TENSOR_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addSparseTensors(SemanticsTable &table);
void addSparseBuffers(SemanticsTable &table);
void addSparsePieces(GeneratorTable &table);
void addSparsePasses(PassTable &table);

void registerSparseTensor(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_SPARSE_TENSOR_DIALECT_H
