#include "oracles/translate/outside/Endings.h"

#include "oracles/translate/Abi.h"
#include "oracles/translate/outside/World.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace assay;
using namespace mlir;
using core::Label;

static void endAbnormally(Translator &t, bool isTrap, const char *reason) {
  registered<Abi>().noteDeeds(t, promises::Hang);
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
  Operation *maker = text.getDefiningOp();
  return maker && hasTrait(maker, Trait::AssertionMessage);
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
