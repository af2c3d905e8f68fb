// The targets `mem2reg` and `sroa`: programs that keep their variables in stack
// slots.

#include "fuzz-targets/targets/Targets.h"

using namespace assay;
using namespace mlir;

void assay::addSlotTargets(GeneratorRegistry &registry) {
  auto add = [&](StringRef name, unsigned weight, StringRef kind,
                 StringRef description) {
    StringRef target = name.split('-').first;
    auto generate = [target, &recipe = kindsNamed(kind).front()->recipe](
                        Choices &choices, MLIRContext &context) {
      std::string pipeline = target.str();
      if (choices.chance(target == "sroa" ? 25 : 15))
        pipeline += target == "sroa" ? ",mem2reg" : "{region-simplify=false}";
      return Case{buildProgram(choices, context, recipe), pipeline};
    };
    registry.add(
        {name.str(), target.str(), description.str(), weight, generate});
  };
  add("mem2reg-memref", 1, "memref-scalars",
      "memref.alloca variables in branches, loops and regions");
  add("mem2reg-llvm", 3, "llvm-scalars",
      "llvm.alloca variables with punned, partial and intrinsic accesses");
  add("sroa-memref", 1, "memref-arrays",
      "small memref.alloca arrays, accessed by element");
  add("sroa-llvm", 3, "llvm-aggregates",
      "nested and packed llvm.alloca aggregates, accessed by member and by "
      "byte");
}
