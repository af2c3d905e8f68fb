// Decides how the values of a crossing reach the reverse block: which are
// stored, and which are computed again from those.

#ifndef ASSAY_PLUGINS_CACHE_TRANSFER_H
#define ASSAY_PLUGINS_CACHE_TRANSFER_H

#include "plugins/cache/CacheRecord.h"
#include "plugins/cache/Rules.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

namespace assay::cache {

/// Replaces the caches of one crossing. The loop or the if supplies a reverse
/// counterpart of each value in `stored()`; this class does the rest.
class Transfer {
public:
  /// `inductionVar` is null for an if. Caches whose values vary and are not
  /// `storable` are left as they are.
  Transfer(Crossing crossing, mlir::Value inductionVar,
           llvm::function_ref<bool(mlir::Type)> storable, const Rules &rules);

  /// No cache can be replaced.
  bool empty() const { return crossing.records.empty(); }

  /// Distinct values of the forward block, so caches of one value are merged.
  llvm::ArrayRef<mlir::Value> stored() const {
    return storedValues.getArrayRef();
  }

  bool needsInductionVar() const { return usesInductionVar; }

  /// The results of the pops that stand for `value` now.
  llvm::SmallVector<mlir::Value> popsOf(mlir::Value value);

  /// Pushes `value` on a new cache after the forward op, and returns its pop
  /// before the reverse op.
  mlir::Value passOutside(mlir::Value value);

  /// Computes the other values at `builder`, in the reverse block, and erases
  /// the old caches. `counterparts` maps the stored values, and the induction
  /// variable if it is needed.
  void finish(mlir::OpBuilder &builder, mlir::IRMapping &counterparts);

private:
  /// Whether `value` is made anew each time that the forward block runs.
  bool varies(mlir::Value value) const;
  void storeCheapestCut(llvm::function_ref<bool(mlir::Type)> storable);
  void traceRecomputation();

  Crossing crossing;
  mlir::Value inductionVar;
  const Rules &rules;
  llvm::SetVector<mlir::Value> storedValues, outsideValues;
  llvm::DenseSet<mlir::Operation *> recomputed;
  bool usesInductionVar = false;
};

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_TRANSFER_H
