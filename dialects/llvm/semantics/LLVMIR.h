// What the files of the `llvm` dialect's semantics share. The specification is
// LLVM's language reference.

#ifndef ASSAY_DIALECTS_LLVM_SEMANTICS_LLVMIR_H
#define ASSAY_DIALECTS_LLVM_SEMANTICS_LLVMIR_H

#include "dialects/arith/semantics/Arith.h"
#include "dialects/llvm/semantics/TypeLayout.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace assay {

namespace llvmir {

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

/// The layout of the innermost module around `op` that has one.
const TypeLayout &layoutAt(ModuleTranslator &module, mlir::Operation *op);

/// Binds the result of a select or a call, under `nnan`, `ninf` and `nsz`.
void bindUnderFlags(Translator &t, mlir::Value result, Scalars parts);

/// Adds an elementwise op that is `kind` under its own flags and `extra`.
void addFloatOp(SemanticsTable &table, llvm::StringRef name, core::Op kind,
                uint64_t imm = 0, mlir::arith::FastMathFlags extra = {});

/// One for what is no vector.
unsigned numLanes(mlir::Type type);

/// The parts of one lane, out of those of a vector of `lanes` lanes.
inline llvm::ArrayRef<Scalar> laneOf(llvm::ArrayRef<Scalar> parts,
                                     unsigned lanes, unsigned lane) {
  size_t count = parts.size() / lanes;
  return parts.slice(lane * count, count);
}

/// Appends `condition ? ifTrue : ifFalse`, part by part.
void appendSelected(Scalars &results, Scalar condition,
                    llvm::ArrayRef<Scalar> ifTrue,
                    llvm::ArrayRef<Scalar> ifFalse);

/// Calls `visit` for each integer, float, pointer or vector in `type`, in the
/// order of its parts, with its offset in bytes.
void forEachLeaf(const TypeLayout &layout, mlir::Type type,
                 llvm::function_ref<void(mlir::Type, uint64_t)> visit,
                 uint64_t offset = 0);

/// The empty block whose start is the address of `function`.
int32_t functionBlock(ModuleTranslator &module, mlir::Operation *function);

/// The functions whose address the module takes.
llvm::SmallVector<mlir::Operation *>
functionsWithAddresses(ModuleTranslator &module);

/// What `memcpy` does: the ranges must be the same or have no byte in common.
void copyDisjoint(Translator &t, core::Pointer to, core::Pointer from,
                  Scalar length);

/// `stated`, or `otherwise` if that is zero. One that is no power of two makes
/// the op invalid.
uint64_t checkedAlignment(Translator &t, uint64_t stated, uint64_t otherwise);

/// The `llvm.align` of an operand of an intrinsic, or one.
uint64_t operandAlignment(mlir::Operation *op, unsigned operand);

} // namespace llvmir
} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_SEMANTICS_LLVMIR_H
