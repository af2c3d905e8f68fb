// The traits of the `llvm` dialect's instructions.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/promises/Attributes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace assay;

static bool isInStackSlot(Value address) {
  while (auto step = address.getDefiningOp<LLVM::GEPOp>())
    address = step.getBase();
  return address.getDefiningOp<LLVM::AllocaOp>() != nullptr;
}

static bool holdsPointer(Value value) {
  return !value.getType().isIntOrFloat() &&
         value.getType()
             .walk(
                 [](LLVM::LLVMPointerType) { return WalkResult::interrupt(); })
             .wasInterrupted();
}

static void addMemoryTraits(TraitTable &table) {
  table.add(Trait::LoadsPointer, {"llvm.load"}, [](Operation *op) {
    return holdsPointer(op->getResult(0)) && !isInStackSlot(op->getOperand(0));
  });
  table.add(Trait::StoresPointer, {"llvm.store"}, [](Operation *op) {
    return holdsPointer(op->getOperand(0)) && !isInStackSlot(op->getOperand(1));
  });
  table.add(Trait::SpillsPointer, {"llvm.store"},
            [](Operation *op) { return holdsPointer(op->getOperand(0)); });
  table.add(
      Trait::CopiesBytes,
      {"llvm.intr.memcpy", "llvm.intr.memcpy.inline", "llvm.intr.memmove"},
      [](Operation *op) { return !isInStackSlot(op->getOperand(0)); });
  table.add(Trait::PromisesInvariance, {"llvm.intr.invariant.start"});
  table.add(Trait::PromisesInvariance, {"llvm.load"}, [](Operation *op) {
    auto load = cast<LLVM::LoadOp>(op);
    return load.getInvariant() || load.getInvariantGroup();
  });
  table.add(Trait::RoundsAddresses,
            {"llvm.and", "llvm.or", "llvm.urem", "llvm.srem", "llvm.udiv",
             "llvm.lshr", "llvm.trunc"});
}

template <LLVM::AtomicOrdering Ordering>
static bool isStrongerThan(Operation *op) {
  auto ordering = op->getAttrOfType<LLVM::AtomicOrderingAttr>(
      isa<LLVM::AtomicCmpXchgOp>(op) ? "success_ordering" : "ordering");
  return ordering && ordering.getValue() > Ordering;
}

static void addAtomicTraits(TraitTable &table) {
  using enum LLVM::AtomicOrdering;
  table.add(Trait::AtomicLoad, {"llvm.load", "llvm.cmpxchg"},
            isStrongerThan<not_atomic>);
  table.add(Trait::AtomicWrite,
            {"llvm.store", "llvm.cmpxchg", "llvm.atomicrmw"},
            isStrongerThan<not_atomic>);
  table.add(Trait::Fence, {"llvm.fence"});
  table.add(Trait::Synchronizes,
            {"llvm.load", "llvm.store", "llvm.cmpxchg", "llvm.atomicrmw",
             "llvm.fence"},
            isStrongerThan<monotonic>);
}

static bool makesProgress(Operation *function) {
  auto hasPromise = [](Operation *branch) {
    auto loop =
        branch->getAttrOfType<LLVM::LoopAnnotationAttr>("loop_annotation");
    return loop && loop.getMustProgress() && loop.getMustProgress().getValue()
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return function->hasAttr("will_return") ||
         promises::hasPassthrough(function, "mustprogress") ||
         function->walk(hasPromise).wasInterrupted();
}

/// The lowering of `cf.assert` names the global so.
static bool isAssertionMessage(Operation *op) {
  if (auto step = dyn_cast<LLVM::GEPOp>(op))
    op = step.getBase().getDefiningOp();
  auto address = dyn_cast_or_null<LLVM::AddressOfOp>(op);
  return address && address.getGlobalName().starts_with("assert_msg");
}

void llvmir::addTraits(TraitTable &table) {
  addMemoryTraits(table);
  addAtomicTraits(table);
  table.add(Trait::MakesProgress, {"llvm.func"}, makesProgress);
  table.add(Trait::CatchesExceptions, {"llvm.invoke"});
  table.add(Trait::AssertionMessage,
            {"llvm.getelementptr", "llvm.mlir.addressof"}, isAssertionMessage);
  table.add(Trait::MakesUndef, {"llvm."});
}
