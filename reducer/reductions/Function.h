// A view of a function of any dialect, known by its `function_type`.

#ifndef ASSAY_REDUCER_REDUCTIONS_FUNCTION_H
#define ASSAY_REDUCER_REDUCTIONS_FUNCTION_H

#include "reducer/reductions/Reduction.h"

namespace assay::reductions {

class Function {
public:
  /// Null unless `op` is a function with a body, and no part of a schedule.
  static Function from(mlir::Operation *op);
  /// The function whose arguments `op` can use, or null.
  static Function around(mlir::Operation *op);

  explicit operator bool() const { return op; }
  mlir::Region &body() const { return op->getRegion(0); }
  mlir::Block &entry() const { return body().front(); }

  /// The ops that leave the function.
  llvm::SmallVector<mlir::Operation *> returns() const;

  /// These leave the function's type to updateType(), and its callers as they
  /// are.
  mlir::Value addArgument(mlir::Type type) const;
  void eraseArguments(const llvm::BitVector &doomed) const;

  /// Makes the type agree with the entry block and the first return.
  void updateType() const;

  mlir::Operation *op = nullptr;
};

llvm::SmallVector<Function> functionsOf(const Draft &draft);

/// A value of `type` that `user` may use: a new argument if its function has no
/// callers, else a constant. Null if there is none.
mlir::Value standIn(Draft &draft, mlir::Type type, mlir::Operation *user);

/// Ends `block`, of the body of `function`, with a return of `values`.
void appendReturn(Function function, mlir::Block *block,
                  mlir::ValueRange values);

} // namespace assay::reductions

#endif // ASSAY_REDUCER_REDUCTIONS_FUNCTION_H
