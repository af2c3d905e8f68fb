#include "oracles/refinement/SourceSurvey.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace assay;
using namespace mlir;

static bool isInStackSlot(Value address) {
  while (auto step = address.getDefiningOp<LLVM::GEPOp>())
    address = step.getBase();
  return address.getDefiningOp<LLVM::AllocaOp>() != nullptr;
}

static bool holdsPointer(Type type) {
  if (type.isIntOrFloat())
    return false;
  return type
      .walk([](LLVM::LLVMPointerType) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

static bool ordersOthers(Operation *op) {
  auto isStrong = [](auto access) {
    return access.getOrdering() > LLVM::AtomicOrdering::monotonic;
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<LLVM::LoadOp, LLVM::StoreOp, LLVM::AtomicRMWOp, LLVM::FenceOp>(
          isStrong)
      .Case([](LLVM::AtomicCmpXchgOp exchange) {
        return exchange.getSuccessOrdering() > LLVM::AtomicOrdering::monotonic;
      })
      .Default(false);
}

SourceSurvey::SourceSurvey(ModuleOp source, const SymbolIndex &symbols) {
  bool hasLLVM = false, hasOthers = false, keepsPointers = false,
       copiesOut = false;
  Dialect *last = nullptr;
  source.walk([&](Operation *op) {
    ++opCount;
    if (op->getDialect() != std::exchange(last, op->getDialect()) || !last) {
      StringRef dialect = op->getName().getDialectNamespace();
      hasLLVM |= dialect == "llvm";
      hasOthers |= !llvm::is_contained(
          {"llvm", "builtin", "func", "cf", "scf", "arith"}, dialect);
    }
    if (auto load = dyn_cast<LLVM::LoadOp>(op)) {
      loadsPointers |=
          holdsPointer(load.getType()) && !isInStackSlot(load.getAddr());
      hasInvariants |= load.getInvariant() || load.getInvariantGroup();
    } else if (auto store = dyn_cast<LLVM::StoreOp>(op)) {
      if (holdsPointer(store.getValue().getType()))
        (isInStackSlot(store.getAddr()) ? keepsPointers : storesPointers) =
            true;
    } else if (isa<LLVM::MemcpyOp, LLVM::MemmoveOp, LLVM::MemcpyInlineOp>(op)) {
      copiesOut |= !isInStackSlot(op->getOperand(0));
    } else if (op->getName().getDialectNamespace() == "bufferization") {
      promisesDistinctBuffers |= op->hasAttr("restrict");
    }
    hasInvariants |= isa<LLVM::InvariantStartOp>(op);
    synchronizes |= ordersOthers(op);
    catches |= isa<LLVM::InvokeOp>(op);
  });
  callsOutside = llvm::any_of(symbols.functions, [](Operation *function) {
    return !hasBody(function) || isInterposable(function);
  });
  storesPointers |= keepsPointers && (copiesOut || callsOutside);
  hasUndef = hasLLVM && !hasOthers;
}

void SourceSurvey::applyTo(Interface &interface) const {
  interface.loadsPointers = loadsPointers;
  interface.storesPointers = storesPointers;
  interface.hasInvariants = hasInvariants;
  interface.callsOutside = callsOutside;
  interface.catches = catches;
  interface.synchronizes = synchronizes;
  interface.hasUndef = hasUndef;
  interface.distinctArguments |= promisesDistinctBuffers;
}
