#include "dialects/vector/semantics/Masks.h"

#include "dialects/vector/Dialect.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace assay;

std::optional<Lanes> assay::enclosingMask(Translator &t, Operation *op) {
  if (auto masking = dyn_cast<vector::MaskOp>(op->getParentOp()))
    return Lanes(t, masking.getMask());
  return std::nullopt;
}

static void bindBoxMask(Translator &t, Value mask, ArrayRef<Scalar> bounds) {
  bindLanes(t, mask, [&](LanePosition position) {
    Scalar isSet = t.boolean(true);
    // A mask of rank 0 has one bound too.
    for (auto [dim, bound] : llvm::enumerate(bounds))
      isSet = isSet & t.slt(t.i64(position.empty() ? 0 : position[dim]), bound);
    return isSet;
  });
}

static void translateCreateMask(Translator &t, vector::CreateMaskOp op) {
  Scalars bounds = t.parts(op.getOperands());
  if (t.module.interface.assumesSizesFitVectors && !t.module.isStrict())
    for (auto [bound, size] : llvm::zip(bounds, op.getType().getShape())) {
      if (t.constantOf(bound))
        continue;
      t.module.assume("dynamic sizes are at most the given vector sizes");
      t.excludeIf(t.slt(t.i64(size), bound),
                  "a dynamic size exceeds the given vector size");
    }
  bindBoxMask(t, op, bounds);
}

/// The op inside finds the mask by itself.
static void translateMask(Translator &t, vector::MaskOp op) {
  Scalars results = t.runRegion(op.getMaskRegion(), {}, op.getResultTypes());
  if (Value passthru = op.getPassthru())
    for (auto [result, isSet, other] :
         llvm::zip(results, t.parts(op.getMask()), t.parts(passthru)))
      result = t.select(isSet, result, other);
  t.bindAll(op.getResults(), results);
}

void assay::addVectorMasks(SemanticsTable &table) {
  addLaneOp(table, translateMask);
  table.yield("vector.yield");
  table.op<vector::CreateMaskOp>(translateCreateMask);
  table.op<vector::ConstantMaskOp>(
      [](Translator &t, vector::ConstantMaskOp op) {
        bindBoxMask(t, op, t.sizes(op.getMaskDimSizes(), {}));
      });
}
