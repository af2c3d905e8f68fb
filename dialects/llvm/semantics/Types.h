// The types of the `llvm` dialect: their layouts, lanes and leaves.

#ifndef ASSAY_DIALECTS_LLVM_SEMANTICS_TYPES_H
#define ASSAY_DIALECTS_LLVM_SEMANTICS_TYPES_H

#include "dialects/llvm/semantics/TypeLayout.h"
#include "oracles/translate/Translator.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace assay {

namespace llvmir {

/// The innermost module around `op` that has a layout, and that layout.
mlir::Operation *layoutScopeOf(mlir::Operation *op);
const TypeLayout &layoutAt(ModuleTranslator &module, mlir::Operation *op);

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

} // namespace llvmir
} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_SEMANTICS_TYPES_H
