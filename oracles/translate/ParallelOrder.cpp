#include "oracles/translate/ParallelOrder.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace assay {

bool isInParallelLoop(Operation *op) {
  return isWithin(op->getParentOp(), Trait::ParallelLoop) ||
         isWithin(op->getParentOp(), Trait::ImplicitLoop);
}

static std::optional<StringRef> commutingUpdateOf(Operation *op) {
  auto rule =
      registered<AtomicTable>().kinds.lookup(op->getName().getStringRef());
  return rule ? rule(op) : std::nullopt;
}

OrderEffect orderEffectOf(Translator &t, Region &body) {
  OrderEffect effect = OrderEffect::None;
  auto raiseTo = [&](OrderEffect least) { effect = std::max(effect, least); };
  // Any two buffers of one element type may be the same.
  llvm::SmallDenseMap<Type, StringRef> updates;
  llvm::SmallPtrSet<Operation *, 4> callees;
  SmallVector<Region *> pending{&body};
  auto visit = [&](Operation *op) {
    if (auto call = dyn_cast<CallOpInterface>(op)) {
      auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
      Operation *callee = name ? t.module.symbols.lookup(op, name) : nullptr;
      if (!callee || !hasBody(callee))
        raiseTo(callee ? OrderEffect::Watched : OrderEffect::Values);
      else if (callees.insert(callee).second)
        pending.push_back(&callee->getRegion(0));
    } else if (hasTrait(op, Trait::Prints)) {
      raiseTo(OrderEffect::Watched);
    } else if (std::optional<StringRef> kind = commutingUpdateOf(op)) {
      if (kind->empty() || !op->use_empty() ||
          updates.try_emplace(op->getResult(0).getType(), *kind)
                  .first->second != *kind)
        raiseTo(OrderEffect::Values);
      else if (!op->getResult(0).getType().isIntOrIndex())
        // An update in a callee has no enclosure for the other orders.
        raiseTo(isInParallelLoop(op) ? OrderEffect::Rounding
                                     : OrderEffect::Values);
    }
  };
  while (!pending.empty())
    pending.pop_back_val()->walk(visit);
  return effect;
}

void leaveOpen(Translator &t, const Twine &what) {
  if (!t.module.isStrict())
    return;
  t.module.assume("a difference may be due to " + what);
  // This never holds, but the run now depends on such a function.
  t.excludeIf(t.mix(0, 1, t.i64(0), t.i64(0)) & 0, "an open choice");
}

IterationOrder::IterationOrder(Translator &t, OrderEffect effect) : t(t) {
  if (effect == OrderEffect::None || !t.module.interface.target)
    return;
  using core::OrderUse;
  OrderUse use = effect == OrderEffect::Watched ? OrderUse::Watched
                 : t.module.isStrict()          ? OrderUse::Open
                                                : OrderUse::Obliged;
  variant =
      t.produce(core::Op::Variant, 64, {}, {}, static_cast<uint64_t>(use));
}

IterationOrder IterationOrder::ofLoop(Translator &t, Region &body,
                                      OrderEffect least) {
  OrderEffect effect = orderEffectOf(t, body);
  if (effect == OrderEffect::Values)
    leaveOrderOpen(t, "the atomic accesses in a parallel loop");
  return {t, std::max(effect, least)};
}

Scalar IterationOrder::swapsOperands() const {
  // The odd variants reorder the loop instead.
  return isFixed() ? t.boolean(false) : t.eq(variant, t.i64(2));
}

void loopInParallel(Translator &t, Block &body, const IterationOrder &order,
                    View::Indices lowers, View::Indices uppers,
                    View::Indices steps, core::Emitter::Body iterate) {
  t.forbidPoison(lowers);
  t.forbidPoison(uppers);
  SmallVector<core::Range> ranges;
  for (auto [lower, upper, step] : llvm::zip(lowers, uppers, steps)) {
    t.requirePositiveStep(step);
    ranges.push_back({lower, upper, step, order.loopFlags()});
  }
  t.inParallel([&] {
    t.loopOver(ranges, [&](View::Indices point) {
      t.beginIteration();
      t.bindAll(body.getArguments().take_front(point.size()), point);
      iterate();
    });
  });
}

} // namespace assay
