// The small decisions and formulas that cache removal rests on, apart from the
// code that restructures the IR. A subclass gives a variant of the pass.

#ifndef ASSAY_PLUGINS_CACHE_RULES_H
#define ASSAY_PLUGINS_CACHE_RULES_H

#include "mlir/IR/Builders.h"

namespace assay::cache {

/// The bounds of a loop, in the type of its induction variable.
struct LoopRange {
  mlir::Value lower, upper, step;
  bool isUnsigned = false;
};

/// Where a reverse loop stands. All values have its induction variable's type.
struct ReversePosition {
  LoopRange range;
  mlir::Value inductionVar;
  /// The number of this iteration, and of the forward one that it undoes. Both
  /// count from zero.
  mlir::Value iteration, forwardIteration;
};

class Rules {
public:
  virtual ~Rules() = default;

  /// How often a loop runs, as an unsigned number.
  virtual mlir::Value tripCount(mlir::ImplicitLocOpBuilder &builder,
                                const LoopRange &range) const;

  /// The induction variable of the forward iteration that `position` undoes.
  virtual mlir::Value
  forwardInductionVar(mlir::ImplicitLocOpBuilder &builder,
                      const ReversePosition &position) const;

  /// Whether `op` may run before its loop, once its operands are there.
  virtual bool isHoistable(mlir::Operation *op) const;

  /// Whether the reverse pass may run a copy of `op` to get its results.
  virtual bool isRecomputable(mlir::Operation *op) const;

  /// The values that such a copy needs.
  virtual mlir::ValueRange dependencies(mlir::Operation *op) const;

  /// Whether `gradient` keeps its contents from one run of the regions of `op`
  /// to the next, and after them.
  virtual bool outlives(mlir::Value gradient, mlir::Operation *op) const;

  /// The `count` results that were last appended to an `scf.if`.
  virtual mlir::ValueRange appendedResults(mlir::Operation *ifOp,
                                           unsigned count) const;

  /// Stops freeing `buffer`, which is about to become part of a larger one.
  virtual void eraseDeallocs(mlir::Value buffer) const;
};

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_RULES_H
