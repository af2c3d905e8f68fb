// Draws the types and the guarded operands of scalar operations.

#ifndef ASSAY_GENERATORS_BUILDER_OPERANDS_H
#define ASSAY_GENERATORS_BUILDER_OPERANDS_H

#include "generators/builder/Literals.h"
#include "generators/builder/ProgramBuilder.h"

#include "mlir/IR/TypeUtilities.h"

namespace assay {

// Each holds for a scalar type, and for a vector of that type.
inline bool holdsIntegers(mlir::Type type) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  return (vector ? vector.getElementType() : type).isSignlessInteger();
}
inline bool holdsIntegersOrIndices(mlir::Type type) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  return (vector ? vector.getElementType() : type).isSignlessIntOrIndex();
}
inline bool holdsFloats(mlir::Type type) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  return mlir::isa<mlir::FloatType>(vector ? vector.getElementType() : type);
}

/// `element`, in the shape of `type`.
inline mlir::Type withElement(mlir::Type type, mlir::Type element) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  return vector ? vector.clone(element) : element;
}

/// The type to convert `from` to: mostly one that the program computes with.
inline mlir::Type pickCastType(ProgramBuilder &b, mlir::Type from,
                               bool toFloat) {
  mlir::Type known = b.pickType([&](mlir::Type type) {
    return (toFloat ? holdsFloats(type) : holdsIntegers(type)) &&
           mlir::getElementTypeOrSelf(type) != mlir::getElementTypeOrSelf(from);
  });
  if (known && !b.choices.chance(20))
    return withElement(from, mlir::getElementTypeOrSelf(known));
  return withElement(from, toFloat ? drawFloatType(b.choices, b.context())
                                   : drawIntegerType(b.choices, b.context()));
}

/// Not zero, unless the builder takes a risk.
inline mlir::Value pickDivisor(ProgramBuilder &b, mlir::Type type) {
  if (b.risks())
    return b.value(type);
  if (b.choices.chance(50))
    return b.binary(IntegerOp::Or, b.value(type), 1);
  llvm::APInt divisor =
      drawInteger(b.choices, std::min(integerWidth(type), 64U));
  return b.integer(type, divisor.isZero() ? 1 : divisor.getSExtValue());
}

/// Less than the width, unless the builder takes a risk.
inline mlir::Value pickShiftAmount(ProgramBuilder &b, mlir::Type type) {
  unsigned width = integerWidth(type);
  if (b.risks())
    return b.value(type);
  if (b.choices.chance(40))
    return b.binary(IntegerOp::And, b.value(type), llvm::bit_floor(width) - 1);
  return b.integer(type, b.choices.below(width));
}

/// Now and then gives the `arith` or `math` op of `value` some of its flags.
mlir::Value withArithFlags(ProgramBuilder &b, mlir::Value value);

/// An `arith.cmpi` or an `arith.cmpf`, with any predicate.
mlir::Value compareAnyhow(ProgramBuilder &b, mlir::Value left,
                          mlir::Value right);

inline mlir::Value pickAnyOperand(ProgramBuilder &b, mlir::Type type) {
  return b.value(type);
}

/// A piece that applies one of `names` to two values of one type.
template <mlir::Value (*WithFlags)(ProgramBuilder &, mlir::Value)>
Piece binaryPiece(llvm::StringRef name, unsigned weight,
                  bool (*accepts)(mlir::Type),
                  llvm::ArrayRef<llvm::StringLiteral> names,
                  mlir::Value (*pickRight)(ProgramBuilder &, mlir::Type)) {
  return {name, weight, [=](ProgramBuilder &b) {
            mlir::Type type = b.pickType(accepts);
            if (!type)
              return false;
            mlir::Value left = b.value(type);
            mlir::Value right = pickRight(b, type);
            b.define(WithFlags(
                b, b.compute(b.choices.pick(names), {left, right}, type)));
            return true;
          }};
}

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_OPERANDS_H
