// scf.forall and scf.parallel.

#include "dialects/arith/semantics/Reduction.h"
#include "dialects/scf/Dialect.h"
#include "dialects/scf/semantics/Step.h"
#include "oracles/translate/ParallelOrder.h"
#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace assay {

/// Performs the insertions of one thread, all as if at once.
static void insertInParallel(Translator &t, scf::ForallOp op) {
  auto isShared = [&](Value value) {
    return llvm::is_contained(op.getRegionOutArgs(), value);
  };
  SmallVector<std::pair<Operation *, View>, 1> insertions;
  for (Operation &insert : *op.getTerminator().getBody()) {
    if (!hasTrait(&insert, Trait::InsertsInParallel) ||
        !isShared(insert.getOperand(1)))
      return t.unsupported(insert.getName().getStringRef() +
                           " in scf.forall.in_parallel");
    View source = t.view(insert.getOperand(0));
    insertions.emplace_back(&insert, isShared(insert.getOperand(0))
                                         ? source.clone(core::BlockKind::Value)
                                         : source);
  }
  for (auto &[insert, source] : insertions) {
    sliceOf(t, t.view(insert->getOperand(1)),
            cast<OffsetSizeAndStrideOpInterface>(insert),
            cast<RankedTensorType>(insert->getOperand(0).getType()))
        .copyFrom(source, core::Watched);
    if (isShared(insert->getOperand(0)))
      source.discard();
  }
}

/// Reads all of a shared output, if some op does that cannot say what it reads.
static void peekForOtherUsers(Translator &t, BlockArgument shared,
                              const View &output) {
  auto saysWhatItReads = [](OpOperand &use) {
    Operation *user = use.getOwner();
    return hasTrait(user, Trait::InsertsInParallel)
               ? use.getOperandNumber() == 1
               : hasTrait(user, Trait::WatchesItsReads);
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
  loopInParallel(t, *op.getBody(),
                 IterationOrder::ofLoop(t, op.getRegion(),
                                        outputs.empty() ? OrderEffect::None
                                                        : OrderEffect::Watched),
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

static void translateParallel(Translator &t, scf::ParallelOp op) {
  Scalars reduced = t.copy(t.take(op.getInitVals())), steps;
  for (Value step : op.getStep())
    steps.push_back(stepOf(t, step));
  bool isFree =
      llvm::all_of(op.getBody()->getTerminator()->getRegions(),
                   [](Region &combiner) { return isOrderFree(combiner); });
  IterationOrder order = IterationOrder::ofLoop(
      t, op.getRegion(), isFree ? OrderEffect::None : OrderEffect::Values);
  loopInParallel(t, *op.getBody(), order, t.parts(op.getLowerBound()),
                 t.parts(op.getUpperBound()), steps, [&] {
                   Operation *reduce = t.runBlock(*op.getBody());
                   if (t.module.failure)
                     return;
                   Scalars values = t.yielded(reduce), updated;
                   for (auto [region, type] :
                        llvm::zip(reduce->getRegions(), op.getResultTypes())) {
                     size_t first = updated.size(),
                            count = t.info(type).parts.size();
                     updated.append(combineInAnyOrder(
                         t, region, ArrayRef(reduced).slice(first, count),
                         ArrayRef(values).slice(first, count), order));
                   }
                   t.assign(reduced, updated);
                 });
  t.bindAll(op.getResults(), reduced);
}

void addParallelSemantics(SemanticsTable &table) {
  table.op<scf::ForallOp>(translateForall);
  table.op<scf::ParallelOp>(translateParallel);
  for (StringRef name :
       {"scf.forall.in_parallel", "scf.reduce", "scf.reduce.return"})
    table.yield(name);
}

} // namespace assay
