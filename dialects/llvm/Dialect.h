// The parts of the llvm dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_LLVM_DIALECT_H
#define ASSAY_DIALECTS_LLVM_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addLLVMPasses(PassTable &table);
void addLLVMVersions(VersionTable &table);
void addLLVMReductions(ReductionTable &table, EditTable &edits);
namespace llvmir {
void addTypes(SemanticsTable &table);
void addArithmetic(SemanticsTable &table);
void addPointers(SemanticsTable &table);
void addAggregates(SemanticsTable &table);
void addMemory(SemanticsTable &table);
void addAccesses(SemanticsTable &table);
void addConstants(SemanticsTable &table);
void addControl(SemanticsTable &table);
void addScalarIntrinsics(SemanticsTable &table);
void addFloatIntrinsics(SemanticsTable &table);
void addVectorIntrinsics(SemanticsTable &table);
void addLibrary(SemanticsTable &table);
void addTraits(TraitTable &table);
void addSymbolTraits(TraitTable &table);
void addScaling(ScaleTable &table);
void addAbi(Abi &abi);
void addPromiseChecks(Abi &abi);
} // namespace llvmir
void addLLVMPieces(GeneratorTable &table);
void addOutsidePieces(GeneratorTable &table);
void addLLVMAtomics(AtomicTable &atomics);

void registerLLVM(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_DIALECT_H
