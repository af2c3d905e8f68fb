// Draws scalar types, and constants that favour the values where passes err.

#ifndef ASSAY_GENERATORS_BUILDER_LITERALS_H
#define ASSAY_GENERATORS_BUILDER_LITERALS_H

#include "generators/builder/Choices.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

namespace assay {

/// The width of an integer or an index, or of a shaped type's elements.
unsigned integerWidth(mlir::Type type);

/// Mostly a common width; now and then i1, an odd width or one beyond 64 bits.
mlir::Type drawIntegerType(Choices &choices, mlir::MLIRContext *context);

/// Mostly f32 or f64; now and then f16 or bf16.
mlir::Type drawFloatType(Choices &choices, mlir::MLIRContext *context);

/// For vectors and containers: mostly an integer, whose results are compared
/// exactly in any order.
mlir::Type drawElementType(Choices &choices, mlir::MLIRContext *context);

/// A small number, a limit, a power of two or its neighbour, or any number.
llvm::APInt drawInteger(Choices &choices, unsigned width);

/// A constant of a signless integer, index or float type, or of a statically
/// shaped vector or tensor of them. Null for any other type.
mlir::TypedAttr drawLiteral(Choices &choices, mlir::Type type);

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_LITERALS_H
