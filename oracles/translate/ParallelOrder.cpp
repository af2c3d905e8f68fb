#include "oracles/translate/ParallelOrder.h"

#include "dialects/arith/semantics/Reduction.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

/// Nothing unless `op` is atomic. Otherwise the name of the way in which it
/// updates memory, if any two such updates commute, and else the empty name.
static std::optional<StringRef> commutingUpdateOf(Operation *op) {
  if (auto update = dyn_cast<memref::AtomicRMWOp>(op))
    return update.getKind() == arith::AtomicRMWKind::assign
               ? ""
               : stringifyEnum(update.getKind());
  if (auto update = dyn_cast<memref::GenericAtomicRMWOp>(op)) {
    Value updated =
        update.getAtomicBody().front().getTerminator()->getOperand(0);
    return isOrderFree(update.getCurrentValue(), updated)
               ? updated.getDefiningOp()->getName().getStringRef()
               : "";
  }
  if (auto update = dyn_cast<LLVM::AtomicRMWOp>(op)) {
    using enum LLVM::AtomicBinOp;
    return llvm::is_contained({add, sub, _and, _or, _xor, max, min, umax, umin},
                              update.getBinOp())
               ? stringifyEnum(update.getBinOp())
               : "";
  }
  auto ordering = op->getAttrOfType<LLVM::AtomicOrderingAttr>("ordering");
  if (isa<LLVM::AtomicCmpXchgOp>(op) ||
      (isa<LLVM::LoadOp, LLVM::StoreOp>(op) && ordering &&
       ordering.getValue() != LLVM::AtomicOrdering::not_atomic))
    return "";
  return std::nullopt;
}

bool isInParallelLoop(Operation *op) {
  while ((op = op->getParentOp()))
    if (isa<scf::ForallOp, scf::ParallelOp, affine::AffineParallelOp,
            linalg::LinalgOp>(op))
      return true;
  return false;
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
    } else if (isa<vector::PrintOp>(op)) {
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

// The variants run backwards, swap operands, and start in the middle.

Scalar IterationOrder::iterationAt(Scalar position, Scalar count) const {
  if (isFixed())
    return position;
  Scalar half = t.apply(core::Op::LShr, count, t.i64(1));
  Scalar rotated = t.select(t.ult(position, count - half), position + half,
                            position - (count - half));
  return t.select(t.eq(variant, t.i64(1)), count - position - 1,
                  t.select(t.eq(variant, t.i64(3)), rotated, position));
}

Scalar IterationOrder::isVaried() const {
  return isFixed() ? t.boolean(false) : ~t.isZero(variant);
}

Scalar IterationOrder::swapsOperands() const {
  return isFixed() ? t.boolean(false) : t.eq(variant, t.i64(2));
}

} // namespace assay
