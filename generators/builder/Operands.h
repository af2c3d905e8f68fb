// The types and the guarded operands of scalar operations, and the pieces that
// every dialect of arithmetic has.

#ifndef ASSAY_GENERATORS_BUILDER_OPERANDS_H
#define ASSAY_GENERATORS_BUILDER_OPERANDS_H

#include "generators/builder/Literals.h"
#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// A vector's element type, or else `type`.
mlir::Type laneOf(mlir::Type type);
/// `element`, in the shape of `type`.
mlir::Type withElement(mlir::Type type, mlir::Type element);
/// The type of a test of each lane of `type`.
mlir::Type booleansFor(mlir::Type type);

// Each holds for a scalar type, and for a vector of that type.
inline bool holdsIntegers(mlir::Type type) {
  return laneOf(type).isSignlessInteger();
}
inline bool holdsIntegersOrIndices(mlir::Type type) {
  return laneOf(type).isSignlessIntOrIndex();
}
inline bool holdsFloats(mlir::Type type) { return laneOf(type).isFloat(); }
inline bool holdsNumbers(mlir::Type type) {
  return laneOf(type).isSignlessIntOrIndexOrFloat();
}

/// The type to convert `from` to: mostly one that the program computes with.
mlir::Type pickCastType(ProgramBuilder &b, mlir::Type from, bool toFloat);
/// Not zero, unless the builder takes a risk.
mlir::Value pickDivisor(ProgramBuilder &b, mlir::Type type);
/// Less than the width, unless the builder takes a risk.
mlir::Value pickShiftAmount(ProgramBuilder &b, mlir::Type type);

/// Ops whose operands all have one type.
struct UniformOps {
  /// Set apart by spaces.
  llvm::StringRef names;
  bool (*accepts)(mlir::Type);
  unsigned arity = 2;
  /// Draws the last operand, if not any value will do.
  mlir::Value (*pickLast)(ProgramBuilder &, mlir::Type) = nullptr;
  /// The type of the result, if it is not that of the operands.
  mlir::Type (*resultFor)(mlir::Type) = nullptr;

  /// Applies one of them, as a piece.
  bool operator()(ProgramBuilder &b) const;
};

bool buildSelect(ProgramBuilder &b);
/// A select with poison on one side.
mlir::Value selectPoison(ProgramBuilder &b);
/// A chain of conversions, which tends to come back to where it began.
bool buildConversions(ProgramBuilder &b);

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_OPERANDS_H
