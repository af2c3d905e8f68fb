// A vector value as an array of registers. The ops on vectors are unrolled.

#ifndef ASSAY_ORACLES_TRANSLATE_LANES_H
#define ASSAY_ORACLES_TRANSLATE_LANES_H

#include "oracles/translate/Translator.h"

#include "mlir/IR/BuiltinTypes.h"

namespace assay {

/// One index for each dimension of a vector.
using LanePosition = llvm::ArrayRef<int64_t>;

/// Visits each position of `shape`, in row-major order.
void forEachLane(llvm::ArrayRef<int64_t> shape,
                 llvm::function_ref<void(LanePosition)> visit);

/// A scalar counts as a vector of rank 0.
struct Lanes {
  Lanes(Translator &t, mlir::Value value);
  Lanes(llvm::ArrayRef<int64_t> shape, Scalars values)
      : shape(shape), values(std::move(values)) {}

  Scalar &operator[](LanePosition position) {
    return values[numberOf(position)];
  }
  Scalar operator[](LanePosition position) const {
    return values[numberOf(position)];
  }

  llvm::ArrayRef<int64_t> shape;
  Scalars values;

private:
  size_t numberOf(LanePosition position) const;
};

/// Binds each lane of the vector `result` to what `compute` gives for it.
void bindLanes(Translator &t, mlir::Value result,
               llvm::function_ref<Scalar(LanePosition)> compute);

/// Whether each lane of the op's vectors is one register. If not, the op is
/// reported as unsupported.
bool hasPlainLanes(Translator &t, mlir::Operation *op);

/// SemanticsTable::op for a rule that relies on `hasPlainLanes`.
template <typename OpT>
void addLaneOp(SemanticsTable &table, void (*rule)(Translator &, OpT)) {
  table.op<OpT>([rule](Translator &t, OpT op) {
    if (hasPlainLanes(t, op))
      rule(t, op);
  });
}

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_LANES_H
