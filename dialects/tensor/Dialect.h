// The parts of the tensor dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_TENSOR_DIALECT_H
#define ASSAY_DIALECTS_TENSOR_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class PassTable;
class SemanticsTable;

void addTensorSemantics(SemanticsTable &table);
void addTensorSubsetSemantics(SemanticsTable &table);
void addTensorPasses(PassTable &table);

void registerTensor(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_TENSOR_DIALECT_H
