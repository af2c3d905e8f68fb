// scf.forall, scf.parallel and affine.parallel. Their iterations run in turn,
// in an order that may vary, and a data race between two of them is undefined.

#include "dialects/arith/semantics/Arith.h"
#include "dialects/arith/semantics/Reduction.h"
#include "dialects/tensor/semantics/TensorSubsets.h"
#include "oracles/translate/AffineEvaluator.h"
#include "oracles/translate/IndexLoop.h"
#include "oracles/translate/ParallelOrder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

using core::Op;

/// The order of a loop over `body`, which its reductions affect as `least`.
static IterationOrder orderOfLoop(Translator &t, Block *body,
                                  OrderEffect least = OrderEffect::None) {
  OrderEffect effect = orderEffectOf(t, *body->getParent());
  if (effect == OrderEffect::Values)
    leaveOrderOpen(t, "the atomic accesses in a parallel loop");
  return {t, std::max(effect, least)};
}

/// The index that `order` puts in the place of `index`.
static Scalar reordered(Translator &t, const IterationOrder &order,
                        const IndexRange &range, Scalar index) {
  if (order.isFixed())
    return index;
  auto positionOf = [&](Scalar value) {
    return t.apply(Op::UDiv, value - range.lower, range.step);
  };
  Scalar other = t.copy(index);
  t.ifThen(order.isVaried(), [&] {
    Scalar count = positionOf(range.upper - 1) + 1;
    t.assign(other, range.lower + order.iterationAt(positionOf(index), count) *
                                      range.step);
  });
  return other;
}

/// Binds the first arguments of `body` to each point, and calls `iterate`.
static void loopInParallel(Translator &t, Block *body,
                           const IterationOrder &order, View::Indices lowers,
                           View::Indices uppers, View::Indices steps,
                           function_ref<void()> iterate) {
  t.forbidPoison(lowers);
  t.forbidPoison(uppers);
  SmallVector<IndexRange> ranges;
  for (auto [lower, upper, step] : llvm::zip(lowers, uppers, steps))
    ranges.push_back({lower, upper, step});
  t.perform(Op::ParallelBegin);
  loopOverRanges(t, ranges, [&](View::Indices point) {
    t.perform(Op::IterationBegin);
    for (auto [argument, range, index] :
         llvm::zip(body->getArguments(), ranges, point))
      t.bind(argument, reordered(t, order, range, index));
    iterate();
  });
  t.perform(Op::ParallelEnd);
}

/// Performs the insertions of one thread, all as if at once.
static void insertInParallel(Translator &t, scf::ForallOp op) {
  auto isShared = [&](Value value) {
    return llvm::is_contained(op.getRegionOutArgs(), value);
  };
  SmallVector<std::pair<tensor::ParallelInsertSliceOp, View>, 1> insertions;
  for (Operation &nested : *op.getTerminator().getBody()) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(nested);
    if (!insert || !isShared(insert.getDest()))
      return t.unsupported(nested.getName().getStringRef() +
                           " in scf.forall.in_parallel");
    View source = t.view(insert.getSource());
    insertions.emplace_back(insert, isShared(insert.getSource())
                                        ? source.clone(core::BlockKind::Value)
                                        : source);
  }
  for (auto &[insert, source] : insertions) {
    sliceOf(t, t.view(insert.getDest()), insert, insert.getSourceType())
        .copyFrom(source, core::Watched);
    if (isShared(insert.getSource()))
      source.discard();
  }
}

/// Reads all of a shared output, if some op does that cannot say what it reads.
static void peekForOtherUsers(Translator &t, BlockArgument shared,
                              const View &output) {
  auto saysWhatItReads = [](OpOperand &use) {
    Operation *user = use.getOwner();
    if (auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(user))
      return &use == &insert.getDestMutable();
    return isa<tensor::DimOp, tensor::ExtractOp, tensor::ExtractSliceOp,
               vector::TransferReadOp, vector::GatherOp>(user);
  };
  if (!llvm::all_of(shared.getUses(), saysWhatItReads))
    t.loopNest(output.sizes, [&](View::Indices indices) {
      loadParts(output.at(indices), *output.element,
                core::Watched | core::Peek);
    });
}

/// The shared outputs are updated in place, as their future buffers are.
static void translateForall(Translator &t, scf::ForallOp op) {
  SmallVector<View, 1> outputs;
  for (OpOperand &output : op.getOutputsMutable())
    outputs.push_back(t.takeView(output));
  loopInParallel(
      t, op.getBody(),
      orderOfLoop(t, op.getBody(),
                  outputs.empty() ? OrderEffect::None : OrderEffect::Watched),
      t.sizes(op.getStaticLowerBound(), op.getDynamicLowerBound()),
      t.sizes(op.getStaticUpperBound(), op.getDynamicUpperBound()),
      t.sizes(op.getStaticStep(), op.getDynamicStep()), [&] {
        for (auto [argument, output] :
             llvm::zip(op.getRegionOutArgs(), outputs)) {
          t.bindBorrowed(argument, output);
          peekForOtherUsers(t, argument, output);
        }
        Operation *terminator = t.runBlock(*op.getBody());
        if (t.module.failure)
          return;
        insertInParallel(t, op);
        t.endUses(terminator);
      });
  for (auto [result, output] : llvm::zip(op.getResults(), outputs))
    t.bind(result, output);
}

/// Either argument may be a partial result, so a difference will not do.
static bool isOrderFreeReduction(Block &combiner) {
  return llvm::all_of(combiner.getArguments(), [&](Value argument) {
    return isOrderFree(argument, combiner.getTerminator()->getOperand(0));
  });
}

static void translateParallel(Translator &t, scf::ParallelOp op) {
  Scalars reduced = t.copy(t.take(op.getInitVals())), steps;
  for (Value step : op.getStep())
    steps.push_back(stepOf(t, step));
  bool isOrderFree = llvm::all_of(
      op.getBody()->getTerminator()->getRegions(),
      [](Region &combiner) { return isOrderFreeReduction(combiner.front()); });
  IterationOrder order = orderOfLoop(
      t, op.getBody(), isOrderFree ? OrderEffect::None : OrderEffect::Values);
  loopInParallel(
      t, op.getBody(), order, t.parts(op.getLowerBound()),
      t.parts(op.getUpperBound()), steps, [&] {
        Operation *reduce = t.runBlock(*op.getBody());
        if (t.module.failure)
          return;
        Scalars values = t.yielded(reduce), updated;
        for (auto [region, type] :
             llvm::zip(reduce->getRegions(), op.getResultTypes())) {
          bool isFree = isOrderFreeReduction(region.front());
          if (!isFree)
            leaveOrderOpen(t, "an scf.reduce");
          FreedomScope anyGrouping(t, isFree
                                          ? statedInTarget(t, core::Reassociate)
                                          : core::Reassociate);
          size_t first = updated.size(), count = t.info(type).parts.size();
          Scalars arguments(ArrayRef(reduced).slice(first, count));
          llvm::append_range(arguments, ArrayRef(values).slice(first, count));
          for (size_t part = 0; !isFree && part < count; ++part) {
            Scalar left = arguments[part], right = arguments[count + part];
            arguments[part] = t.select(order.swapsOperands(), right, left);
            arguments[count + part] =
                t.select(order.swapsOperands(), left, right);
          }
          updated.append(t.runRegion(region, arguments, type));
        }
        t.assign(reduced, updated);
      });
  t.bindAll(op.getResults(), reduced);
}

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
  Scalar isFirst = t.copy(t.boolean(true));
  loopInParallel(
      t, op.getBody(), orderOfLoop(t, op.getBody()),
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
        t.assign(isFirst, t.boolean(false));
      });
  t.bindAll(op.getResults(), reduced);
}

void addParallelSemantics(SemanticsTable &table) {
  table.op<scf::ForallOp>(translateForall);
  table.op<scf::ParallelOp>(translateParallel);
  table.op<affine::AffineParallelOp>(translateAffineParallel);
  for (StringRef name : {"scf.forall.in_parallel", "scf.reduce",
                         "scf.reduce.return", "tensor.parallel_insert_slice"})
    table.yield(name);
}

} // namespace assay
