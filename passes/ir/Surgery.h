// Edits of single ops that work whether or not the op is registered.

#ifndef ASSAY_PASSES_IR_SURGERY_H
#define ASSAY_PASSES_IR_SURGERY_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/Operation.h"

namespace assay {

/// What edits need to know of dialects, where MLIR has no interface for it.
struct EditTable {
  /// Builds a constant of a builtin type.
  mlir::Value (*constant)(mlir::OpBuilder &, mlir::TypedAttr) = nullptr;
  /// Each knows some ops for `hasImpliedBody`.
  std::vector<bool (*)(mlir::Operation *)> impliedBodies;
  /// Each gives a function type like `old` but for its inputs, and for its
  /// results if there are any; or null, if `old` is not of its kind.
  std::vector<mlir::Type (*)(mlir::Type old, llvm::ArrayRef<mlir::Type> inputs,
                             std::optional<llvm::ArrayRef<mlir::Type>> results)>
      functionTypes;
};

/// The op's properties, then its other attributes.
llvm::SmallVector<mlir::NamedAttribute> attributesOf(mlir::Operation *op);

/// The property or attribute `name`, or null.
mlir::Attribute attributeOf(mlir::Operation *op, llvm::StringRef name);

/// Changes a property or attribute that `op` has.
void changeAttribute(mlir::Operation *op, llvm::StringRef name,
                     mlir::Attribute value);

/// Removes a property or attribute. The op may be replaced by another.
void removeAttribute(mlir::Operation *op, llvm::StringRef name);

/// The name that `op` defines, or "".
llvm::StringRef symbolName(mlir::Operation *op);

/// The names in the symbol references among the attributes of `op`.
llvm::SmallVector<llvm::StringRef> symbolsUsedBy(mlir::Operation *op);

/// Also shortens the operand's segment.
void eraseOperand(mlir::Operation *op, unsigned index);

/// Replaces `op` by one without the result `index`, which must be unused.
mlir::Operation *eraseResult(mlir::Operation *op, unsigned index);

/// Gives all that lies in `module` the unknown location.
void dropLocations(mlir::Operation *module, bool keepsSymbols);

/// Whether `op` ends its block and hands on control.
bool endsBlock(mlir::Operation *op);

bool isScheduleOp(mlir::Operation *op);

/// A constant of `type` with every element `number`, or null.
mlir::Value makeConstant(mlir::OpBuilder &builder, mlir::Type type,
                         int64_t number);

/// Numbers nearer to zero than `number`, the simplest first.
llvm::SmallVector<int64_t> simplerNumbers(int64_t number);

/// Whether the body of `op` follows from its name. Such a body is not printed,
/// so an edit of it would be lost.
bool hasImpliedBody(mlir::Operation *op);

} // namespace assay

#endif // ASSAY_PASSES_IR_SURGERY_H
