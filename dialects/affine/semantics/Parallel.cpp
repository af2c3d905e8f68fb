// affine.parallel.

#include "dialects/affine/Dialect.h"
#include "dialects/arith/semantics/Reduction.h"
#include "oracles/translate/AffineEvaluator.h"
#include "oracles/translate/ParallelOrder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace assay {

using core::Op;

/// For each group of `results`, its least or its greatest.
static Scalars boundsOf(Op which, View::Indices results,
                        DenseIntElementsAttr groups) {
  Scalars bounds;
  for (int32_t size : groups.getValues<int32_t>()) {
    bounds.push_back(extremeOf(which, results.take_front(size)));
    results = results.drop_front(size);
  }
  return bounds;
}

static void translateAffineParallel(Translator &t,
                                    affine::AffineParallelOp op) {
  for (auto groups : {op.getLowerBoundsGroups(), op.getUpperBoundsGroups()})
    if (llvm::any_of(groups.getValues<int32_t>(),
                     [](int32_t size) { return size <= 0; }))
      return t.unsupported("an affine.parallel without a bound");
  struct Reduction {
    arith::AtomicRMWKind kind;
    Part part;
  };
  SmallVector<Reduction> reductions;
  Scalars reduced;
  for (auto [attribute, type] :
       llvm::zip(op.getReductions(), op.getResultTypes())) {
    if (t.info(type).isBuffer())
      return t.unsupported("an affine.parallel that reduces buffers");
    auto kind = cast<arith::AtomicRMWKindAttr>(attribute).getValue();
    for (Part part : t.info(type).parts) {
      reductions.push_back({kind, part});
      reduced.push_back(t.copy(identityOf(t, kind, part)));
    }
  }
  Scalars steps;
  for (int64_t step : op.getSteps())
    steps.push_back(t.i64(step));
  // Only an `assign` needs to know, and any other loop should carry nothing
  // more.
  Scalar isFirst;
  if (llvm::any_of(reductions, [](const Reduction &how) {
        return how.kind == arith::AtomicRMWKind::assign;
      }))
    isFirst = t.copy(t.boolean(true));
  loopInParallel(
      t, *op.getBody(), IterationOrder::ofLoop(t, op.getRegion()),
      boundsOf(Op::SMax,
               applyMap(t, op.getLowerBoundsMap(), op.getLowerBoundsOperands()),
               op.getLowerBoundsGroups()),
      boundsOf(Op::SMin,
               applyMap(t, op.getUpperBoundsMap(), op.getUpperBoundsOperands()),
               op.getUpperBoundsGroups()),
      steps, [&] {
        Operation *yield = t.runBlock(*op.getBody());
        if (t.module.failure)
          return;
        Scalars values = t.yielded(yield);
        FreedomScope anyGrouping(t, statedInTarget(t, core::Reassociate));
        for (auto [value, soFar, how] : llvm::zip(values, reduced, reductions))
          value = how.kind == arith::AtomicRMWKind::assign
                      ? t.select(isFirst, value, t.unspecified(value.width))
                      : combine(t, how.kind, how.part.format, soFar, value);
        t.assign(reduced, values);
        if (isFirst)
          t.assign(isFirst, t.boolean(false));
      });
  t.bindAll(op.getResults(), reduced);
}

void addAffineParallelSemantics(SemanticsTable &table) {
  table.op<affine::AffineParallelOp>(translateAffineParallel);
}

} // namespace assay
