#include "oracles/translate/Endings.h"

#include "dialects/llvm/promises/Functions.h"
#include "oracles/translate/Watches.h"
#include "oracles/translate/World.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;
using core::Label;

static void endAbnormally(Translator &t, bool isTrap, const char *reason) {
  promises::noteDeeds(t, promises::Hang);
  t.observe(t.module.label({"it aborts", Label::Event}), t.boolean(true));
  if (t.module.program.observesIdentity)
    t.observe(t.module.label({"whether it ends by a trap", Label::Identity}),
              isTrap && t.module.isStrict() ? t.poison(1) : t.boolean(isTrap));
  t.haltIf(t.boolean(true), reason);
}

void assay::abortIf(Translator &t, Scalar condition, const char *reason) {
  t.ifThen(condition, [&] { endAbnormally(t, /*isTrap=*/false, reason); });
}

void assay::emitTrap(Translator &t) {
  endAbnormally(t, /*isTrap=*/true, "a trap");
}

bool assay::isMessageOfAssertion(Value text) {
  if (auto step = text.getDefiningOp<LLVM::GEPOp>())
    text = step.getBase();
  auto address = text.getDefiningOp<LLVM::AddressOfOp>();
  return address && address.getGlobalName().starts_with("assert_msg");
}

static void returnFromFunctionAround(Translator &t, Operation *op) {
  Scalars results;
  for (Type type : op->getParentOfType<FunctionOpInterface>().getResultTypes())
    for (const Part &part : t.info(type).parts)
      results.push_back(t.constant(part.width, 0));
  t.ret(results);
}

void assay::catchUnwinding(Translator &t, Operation *call,
                           core::Emitter::Body handle) {
  World world(t);
  if (!world.isPresent() || !t.module.interface.catches ||
      !call->getParentOfType<FunctionOpInterface>())
    return;
  t.ifThen(world.isUnwinding(), [&] {
    if (!handle)
      return returnFromFunctionAround(t, call);
    world.setUnwinding(t.boolean(false));
    handle();
  });
}

void assay::emitUnwinding(Translator &t, Operation *op) {
  World(t).setUnwinding(t.boolean(true));
  returnFromFunctionAround(t, op);
}

bool assay::promisesProgress(Operation *op) {
  for (; op; op = op->getParentOp()) {
    // MLIR lets any pass erase an op without effects, once it has no uses.
    if (isa<scf::WhileOp>(op) && wouldOpBeTriviallyDead(op))
      return true;
    auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
    if (!function)
      continue;
    auto hasPromise = [](Operation *branch) {
      auto loop =
          branch->getAttrOfType<LLVM::LoopAnnotationAttr>("loop_annotation");
      return loop && loop.getMustProgress() && loop.getMustProgress().getValue()
                 ? WalkResult::interrupt()
                 : WalkResult::advance();
    };
    return function.getWillReturn() ||
           hasPassthrough(function, "mustprogress") ||
           function.walk(hasPromise).wasInterrupted();
  }
  return false;
}
