// Programs whose variables are `memref.alloca`s.

#include "dialects/memref/pieces/Buffers.h"
#include "fuzz-targets/targets/Slots.h"
#include "generators/builder/Pieces.h"

using namespace assay;
using namespace mlir;

OwningOpRef<ModuleOp> assay::buildMemRefSlots(Choices &choices,
                                              MLIRContext &context,
                                              SlotFocus focus) {
  ProgramBuilder b(choices, context);
  b.drawTypes();
  if (choices.chance(15))
    b.types.push_back(b.ops.getIndexType());
  if (choices.chance(10))
    b.types.push_back(VectorType::get({choices.between(1, 3)}, b.pickType()));
  b.policy.riskPercent = choices.pick({0, 0, 10});
  Buffers buffers(b, {.scalarPercent = focus == SlotFocus::Promotion ? 88U : 5U,
                      .wildPercent = 35,
                      .elsewherePercent = 3,
                      .foreignPercent = choices.pick({0U, 20U, 50U})});
  b.enableSome(arithPieces(), 30);
  b.enableSome(branchPieces());
  if (choices.chance(50))
    b.enableSome(scfPieces(), 80);
  if (choices.chance(8))
    b.enableSome(callerPieces());

  b.beginFunction();
  buffers.declare(false);
  for (int64_t count = choices.below(3); count > 0; --count)
    buffers.declare(choices.chance(50));
  b.fill(choices.between(3, 16));
  b.endFunction("f");
  return b.finish();
}
