// OpenMP's teams, and the work that they share. A team is taken to be as large
// as the work, so any two iterations or sections may race.

#include "dialects/arith/semantics/Reduction.h"
#include "dialects/omp/Dialect.h"

#include "mlir/Dialect/OpenMP/OpenMPDialect.h"

using namespace mlir;

namespace assay {

using core::Op;

/// Whether one thread runs `op`, or each of its parts, for the whole team.
static bool isSharedWork(Operation *op) {
  return isa<omp::WsloopOp, omp::SectionsOp, omp::SingleOp, omp::MasterOp,
             omp::BarrierOp>(op);
}

/// Whether it makes no difference how many threads run `op`.
static bool isSameForAllThreads(Operation *op) {
  if (isSharedWork(op) || op->hasTrait<OpTrait::IsTerminator>())
    return true;
  if (op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    return llvm::all_of(op->getRegions(), [](Region &region) {
      return llvm::all_of(region.getOps(), [](Operation &nested) {
        return isSameForAllThreads(&nested);
      });
    });
  return isMemoryEffectFree(op) || hasSingleEffect<MemoryEffects::Read>(op);
}

/// Reports the clauses that have no meaning here. Those of `known` have one.
static bool hasKnownClauses(Translator &t, Operation *op, size_t known = 0) {
  // Only the barrier at the team's end may stand for one that is left out.
  bool runsAhead =
      (op->hasAttr("nowait") || isa<omp::MasterOp>(op)) &&
      !isa_and_nonnull<omp::TerminatorOp, omp::BarrierOp>(op->getNextNode());
  auto loop = dyn_cast<omp::WsloopOp>(op);
  if (op->getRegion(0).getNumArguments() == known && !runsAhead &&
      !op->hasAttr("ordered") && !(loop && !loop.getLinearVars().empty()))
    return true;
  t.unsupported("a clause of " + op->getName().getStringRef());
  return false;
}

static void translateTeam(Translator &t, omp::ParallelOp op) {
  if (!hasKnownClauses(t, op))
    return;
  Region &body = op.getRegion();
  if (llvm::all_of(body.getOps(), [](Operation &nested) {
        return isSameForAllThreads(&nested);
      })) {
    t.runRegion(body, {}, {});
    return;
  }
  auto findWork = [](Operation *nested) {
    return isSharedWork(nested) ? WalkResult::interrupt()
                                : WalkResult::advance();
  };
  if (!op.getNumThreads() || body.walk(findWork).wasInterrupted())
    return t.unsupported("a team whose threads have effects of their own");
  Scalar threads = t.index(op.getNumThreads());
  t.require(Op::SLt, t.i64(0), threads, "a team without threads");
  if (Value isParallel = op.getIfExpr())
    threads = t.select(t.scalar(isParallel), threads, t.i64(1));
  IterationOrder order = IterationOrder::ofLoop(t, body);
  t.inParallel([&] {
    t.loop(t.upTo(threads, order.loopFlags()), [&](Scalar) {
      t.beginIteration();
      t.runRegion(body, {}, {});
    });
  });
}

/// Calls `iterate` with the nest's arguments bound to each of its points.
static void loopOverNest(Translator &t, omp::LoopNestOp nest, uint16_t flags,
                         core::Emitter::Body iterate) {
  Scalars lowers = t.parts(nest.getLoopLowerBounds()),
          steps = t.parts(nest.getLoopSteps());
  SmallVector<core::Range> ranges;
  for (auto [lower, upper, step] :
       llvm::zip(lowers, t.parts(nest.getLoopUpperBounds()), steps)) {
    t.undefinedIf(t.isZero(step), "a loop with a step of zero");
    // A step may be negative, and the bounds may span their whole type.
    unsigned width = step.width + 2;
    Scalar stride = t.sext(step, width);
    Scalar span = t.sext(upper, width) - t.sext(lower, width);
    Scalar trips = nest.getLoopInclusive() ? t.floorDiv(span, stride) + 1
                                           : t.ceilDiv(span, stride);
    bool isPlain = !nest.getLoopInclusive() && t.knownInt(step) > 0;
    ranges.push_back(
        isPlain
            ? core::Range{lower, upper, step, flags}
            : t.upTo(t.sext(t.smax(trips, t.constant(width, 0)), 64), flags));
    if (isPlain)
      step = {};
  }
  t.loopOver(ranges, [&](View::Indices point) {
    for (auto [argument, index, lower, step] :
         llvm::zip(nest.getIVs(), point, lowers, steps))
      t.bind(argument, step ? lower + t.sext(index, step.width) * step : index);
    iterate();
  });
}

static void translateSharedLoop(Translator &t, omp::WsloopOp op) {
  auto nest = dyn_cast<omp::LoopNestOp>(op.getRegion().front().front());
  if (!hasKnownClauses(t, op, op.getNumReductionVars()))
    return;
  SmallVector<omp::DeclareReductionOp> reductions;
  if (ArrayAttr names = op.getReductionSymsAttr())
    for (auto name : names.getAsRange<SymbolRefAttr>())
      reductions.push_back(dyn_cast_or_null<omp::DeclareReductionOp>(
          t.module.symbols.lookup(op, name)));
  if (!nest ||
      !llvm::all_of(reductions, [&](omp::DeclareReductionOp reduction) {
        return reduction && reduction.getAllocRegion().empty() &&
               t.module.findType(reduction.getType());
      }))
    return t.unsupported("this form of omp.wsloop");

  bool isFree = true;
  SmallVector<Scalars> totals, identities;
  for (auto [reduction, variable] :
       llvm::zip(reductions, op.getReductionVars())) {
    Type type = reduction.getType();
    isFree &= isOrderFree(reduction.getReductionRegion());
    totals.push_back(t.copy(loadParts(t.pointer(variable), t.info(type))));
    identities.push_back(t.copy(
        t.runRegion(reduction.getInitializerRegion(), totals.back(), type)));
  }
  IterationOrder order = IterationOrder::ofLoop(
      t, op.getRegion(), isFree ? OrderEffect::None : OrderEffect::Values);
  auto fold = [&](size_t which, ArrayRef<Scalar> part) {
    t.assign(totals[which],
             combineInAnyOrder(t, reductions[which].getReductionRegion(),
                               totals[which], part, order));
  };
  auto iterate = [&] {
    t.beginIteration();
    SmallVector<View, 1> copies;
    for (auto [argument, reduction, identity] :
         llvm::zip(op.getRegion().getArguments(), reductions, identities)) {
      copies.push_back(View::allocate(t, core::BlockKind::Stack,
                                      t.info(reduction.getType()), {}, 16));
      copies.back().store({}, identity);
      t.bind(argument, copies.back().first());
    }
    t.runBoundRegion(nest.getRegion(), {});
    for (auto [which, copy] : llvm::enumerate(copies))
      fold(which, copy.load({}));
  };
  t.inParallel([&] { loopOverNest(t, nest, order.loopFlags(), iterate); });
  // Some thread gets no iteration.
  for (auto [which, variable] : llvm::enumerate(op.getReductionVars())) {
    fold(which, identities[which]);
    storeParts(t.pointer(variable), totals[which]);
  }
}

static void translateSections(Translator &t, omp::SectionsOp op) {
  if (!hasKnownClauses(t, op))
    return;
  if (orderEffectOf(t, op.getRegion()) == OrderEffect::Values)
    leaveOrderOpen(t, "sections");
  t.inParallel([&] {
    for (auto section : op.getRegion().getOps<omp::SectionOp>()) {
      t.beginIteration();
      t.runRegion(section.getRegion(), {}, {});
    }
  });
}

static void translateAtomicUpdate(Translator &t, omp::AtomicUpdateOp op) {
  Type type = op.getRegion().getArgument(0).getType();
  core::Pointer place = t.info(op.getX().getType()).isBuffer()
                            ? t.view(op.getX()).first()
                            : t.pointer(op.getX());
  storeParts(place,
             t.runRegion(op.getRegion(),
                         loadParts(place, t.info(type), core::Atomic), type),
             core::Atomic);
}

void addOpenMPSemantics(SemanticsTable &table, AtomicTable &atomics) {
  table.op<omp::ParallelOp>(translateTeam);
  table.op<omp::WsloopOp>(translateSharedLoop);
  table.op<omp::SectionsOp>(translateSections);
  for (StringRef name : {"omp.single", "omp.master"})
    table.op(name, [](Translator &t, Operation *op) {
      if (hasKnownClauses(t, op))
        t.runRegion(op->getRegion(0), {}, {});
    });
  table.op<omp::AtomicUpdateOp>(translateAtomicUpdate);
  atomics.kinds["omp.atomic.update"] =
      [](Operation *) -> std::optional<StringRef> { return ""; };
  table.ignore("omp.barrier");
  table.yield("omp.terminator");
  table.yield("omp.yield");
}

} // namespace assay
