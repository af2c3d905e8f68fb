// The parts of the llvm dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_LLVM_DIALECT_H
#define ASSAY_DIALECTS_LLVM_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class SemanticsTable;

void addLLVMSemantics(SemanticsTable &table);

void registerLLVM(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_DIALECT_H
