#include "fuzz-targets/targets/Slots.h"

using namespace assay;
using namespace mlir;

static const char *drawSlotPipeline(Choices &choices, SlotFocus focus) {
  if (focus == SlotFocus::Splitting)
    return choices.chance(25) ? "sroa,mem2reg" : "sroa";
  return choices.chance(15) ? "mem2reg{region-simplify=false}" : "mem2reg";
}

void assay::addSlotGenerators(GeneratorRegistry &registry) {
  auto buildLLVM = [](Choices &choices, MLIRContext &context, SlotFocus focus) {
    return buildLLVMSlots(choices, context, focus, /*outsidePercent=*/8);
  };
  auto add = [&](StringRef target, SlotFocus focus, StringRef dialect,
                 unsigned weight, decltype(&buildMemRefSlots) build,
                 StringRef description) {
    registry.add({(target + "-" + dialect).str(), target.str(),
                  description.str(), weight,
                  [=](Choices &choices, MLIRContext &context) {
                    const char *pipeline = drawSlotPipeline(choices, focus);
                    return Case{build(choices, context, focus), pipeline};
                  }});
  };
  add("mem2reg", SlotFocus::Promotion, "memref", 1, buildMemRefSlots,
      "memref.alloca variables in branches, loops and regions");
  add("mem2reg", SlotFocus::Promotion, "llvm", 3, buildLLVM,
      "llvm.alloca variables with punned, partial and intrinsic accesses");
  add("sroa", SlotFocus::Splitting, "memref", 1, buildMemRefSlots,
      "small memref.alloca arrays, accessed by element");
  add("sroa", SlotFocus::Splitting, "llvm", 3, buildLLVM,
      "nested and packed llvm.alloca aggregates, accessed by member and by "
      "byte");
}
