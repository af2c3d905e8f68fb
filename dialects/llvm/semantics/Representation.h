// How values of the `llvm` dialect turn into bits and bytes, and back.

#ifndef ASSAY_DIALECTS_LLVM_SEMANTICS_REPRESENTATION_H
#define ASSAY_DIALECTS_LLVM_SEMANTICS_REPRESENTATION_H

#include "dialects/llvm/semantics/Types.h"

namespace assay::llvmir {

Scalar swapBytes(Scalar value);

/// What `memcpy` does: the ranges must be the same or have no byte in common.
void copyDisjoint(Translator &t, core::Pointer to, core::Pointer from,
                  Scalar length);

/// `stated`, or `otherwise` if that is zero. One that is no power of two makes
/// the op invalid.
uint64_t checkedAlignment(Translator &t, uint64_t stated, uint64_t otherwise);

class Representation {
public:
  /// Under the layout that holds at `op`.
  Representation(Translator &t, mlir::Operation *op)
      : layout(layoutAt(t.module, op)), t(t) {}

  const TypeLayout &layout;

  /// The address, as wide as the layout makes `pointerType`.
  Scalar addressOf(core::Pointer pointer, mlir::Type pointerType);
  core::Pointer pointerFrom(Scalar address, mlir::Type pointerType);

  /// Cuts the bits of `lanes` into lanes of `width`, as a bitcast does.
  Scalars regroup(llvm::ArrayRef<Scalar> lanes, unsigned width);

  /// An `alignment` of zero means that of the type. `flags` are AccessFlags.
  Scalars load(core::Pointer from, mlir::Type type, uint64_t alignment,
               uint16_t flags = 0);
  void store(core::Pointer to, mlir::Type type, llvm::ArrayRef<Scalar> parts,
             uint64_t alignment, uint16_t flags = 0);

  /// False, with the translation marked as unsupported, if `type` has no size.
  bool requireSized(mlir::Type type);

private:
  Scalar loadBits(core::Pointer from, unsigned width, uint64_t alignment,
                  uint16_t flags);
  void storeBits(core::Pointer to, Scalar bits, uint64_t alignment,
                 uint16_t flags);
  /// The width of the pieces in which a leaf is accessed: its lanes if they are
  /// whole bytes, so that each has its own poison.
  unsigned unitOf(mlir::Type leaf);

  Translator &t;
};

} // namespace assay::llvmir

#endif // ASSAY_DIALECTS_LLVM_SEMANTICS_REPRESENTATION_H
