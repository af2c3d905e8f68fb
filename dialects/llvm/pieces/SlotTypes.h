// Draws data layouts, and the types of `llvm` slots and of accesses to them.

#ifndef ASSAY_DIALECTS_LLVM_PIECES_SLOTTYPES_H
#define ASSAY_DIALECTS_LLVM_PIECES_SLOTTYPES_H

#include "dialects/llvm/semantics/TypeLayout.h"
#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// Leaves the builder's module with the default layout, or gives it that of a
/// 64-bit or 32-bit machine of either byte order.
void drawDataLayout(ProgramBuilder &b);

/// Each program has a random few of the unusual kinds of type.
class SlotTypes {
public:
  /// Also fills `b.types`.
  explicit SlotTypes(ProgramBuilder &b);

  const TypeLayout layout;

  /// An integer, a float, a vector or a pointer.
  mlir::Type drawLeaf();
  /// A struct or an array with at least one byte.
  mlir::Type drawAggregate() { return drawAggregate(0); }
  /// A leaf type that touches at most `room` bytes, and by preference all of
  /// them. `room` is not zero.
  mlir::Type drawPun(uint64_t room);

private:
  mlir::Type drawScalar();
  mlir::Type drawAggregate(unsigned depth);
  mlir::Type drawMember(unsigned depth);

  ProgramBuilder &b;
  bool oddIntegers, floats, vectors, oddVectors, pointers;
  bool packed, nested, empty, named, statesIntegers;
};

} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_PIECES_SLOTTYPES_H
