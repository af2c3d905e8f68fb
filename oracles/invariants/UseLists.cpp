#include "oracles/invariants/UseLists.h"

#include "oracles/ir/Random.h"

using namespace mlir;
using namespace assay;

static void forEachValue(ModuleOp module, function_ref<void(Value)> visit) {
  module->walk([&](Block *block) {
    llvm::for_each(block->getArguments(), visit);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), visit);
  });
}

std::optional<std::string> assay::findUseListFault(ModuleOp module) {
  // Each use in the module, and whether a list has had it.
  DenseMap<const void *, bool> listed;
  auto forEachUse = [&](auto visit) {
    module->walk([&](Operation *op) {
      llvm::for_each(op->getOpOperands(), visit);
      llvm::for_each(op->getBlockOperands(), visit);
    });
  };
  forEachUse([&](auto &use) { listed[&use] = false; });

  std::optional<std::string> fault;
  auto blame = [&](auto &use, StringRef what) {
    if (!fault)
      fault =
          ("a use by " + use.getOwner()->getName().getStringRef() + what).str();
  };
  auto checkList = [&](auto owner, auto uses) {
    for (auto &use : uses) {
      auto known = listed.find(&use);
      if (known == listed.end())
        return blame(use, " is on a list, but that op is outside the module");
      if (use.get() != owner)
        return blame(use, " is on the list of something else");
      if (std::exchange(known->second, true))
        return blame(use, " is on its list twice");
    }
  };
  forEachValue(module, [&](Value value) { checkList(value, value.getUses()); });
  module->walk([&](Block *block) { checkList(block, block->getUses()); });
  forEachUse([&](auto &use) {
    if (!listed.lookup(&use))
      blame(use, " is on no list in the module");
  });
  return fault;
}

void assay::reorderUseLists(ModuleOp module, uint64_t seed) {
  uint64_t state = seed;
  forEachValue(module, [&](Value value) {
    auto order =
        llvm::to_vector(llvm::reverse(llvm::seq<unsigned>(value.getNumUses())));
    for (size_t size = order.size(); seed != 0 && size > 1; --size)
      std::swap(order[size - 1], order[core::nextRandom(state) % size]);
    if (order.size() > 1)
      value.shuffleUseList(order);
  });
}
