// The parts of the llvm dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_LLVM_DIALECT_H
#define ASSAY_DIALECTS_LLVM_DIALECT_H

#include "registry/Registry.h"

namespace assay {

struct ShapeTable;
class ReductionTable;
struct EditTable;
struct VersionTable;
class PassTable;
class SemanticsTable;

void addLLVMSemantics(SemanticsTable &table);
void addLLVMPasses(PassTable &table);
void addLLVMVersions(VersionTable &table);
void addLLVMReductions(ReductionTable &table, EditTable &edits);
void addLLVMSignatures(ShapeTable &shapes);

void registerLLVM(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_DIALECT_H
