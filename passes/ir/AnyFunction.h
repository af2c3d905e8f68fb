// A view of a function of any dialect, known by its `function_type`.

#ifndef ASSAY_PASSES_IR_ANYFUNCTION_H
#define ASSAY_PASSES_IR_ANYFUNCTION_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace assay {

class AnyFunction {
public:
  /// Null unless `op` is a function with a body, and no part of a schedule.
  static AnyFunction from(mlir::Operation *op);
  /// The function whose arguments `op` can use, or null.
  static AnyFunction around(mlir::Operation *op);

  explicit operator bool() const { return op; }
  mlir::Region &body() const { return op->getRegion(0); }
  mlir::Block &entry() const { return body().front(); }

  /// The ops that leave the function.
  llvm::SmallVector<mlir::Operation *> returns() const;

  /// These leave the function's type to updateType(), and its callers as they
  /// are.
  mlir::Value addArgument(mlir::Type type) const;
  void eraseArguments(const llvm::BitVector &doomed) const;

  /// The types of the entry block's arguments, and of the first return's
  /// operands. The op's own type may wrap or omit some.
  mlir::FunctionType typeOfBody() const;

  /// Makes the type agree with the entry block and the first return.
  void updateType() const;

  mlir::Operation *op = nullptr;
};

} // namespace assay

#endif // ASSAY_PASSES_IR_ANYFUNCTION_H
