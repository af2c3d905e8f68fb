#include "oracles/refinement/SettledCalls.h"

#include "mlir/IR/SymbolTable.h"

using namespace assay;
using namespace mlir;

std::vector<Operation *>
SettledCalls::calleesFirst(ArrayRef<Operation *> functions) const {
  if (functions.size() == 1)
    return functions.vec();
  llvm::DenseSet<Operation *> unseen(llvm::from_range, functions);
  std::vector<Operation *> order;
  // Each with whether its callees lie above it.
  SmallVector<std::pair<Operation *, bool>> stack;
  for (Operation *function : llvm::reverse(functions))
    stack.emplace_back(function, false);
  while (!stack.empty()) {
    auto [function, isOpen] = stack.pop_back_val();
    if (isOpen) {
      order.push_back(function);
    } else if (unseen.erase(function)) {
      stack.emplace_back(function, true);
      for (Operation *callee : source.referencesOf(function))
        stack.emplace_back(callee, false);
    }
  }
  return order;
}

std::optional<unsigned> SettledCalls::depthBelow(Operation *function) const {
  unsigned depth = 0;
  for (const SymbolIndex *side : {&source, &target}) {
    Operation *own = side->lookupPath(source.pathOf(function));
    if (!own || own->getParentOp()->getParentOp() || !side->globals.empty() ||
        !side->lifetimeLists.empty())
      return std::nullopt;
    for (Operation *callee : side->referencesOf(own)) {
      auto settled = depths.find(side->pathOf(callee));
      if (settled == depths.end())
        return std::nullopt;
      depth = std::max(depth, settled->second + 1);
    }
  }
  return depth;
}

void SettledCalls::note(Operation *function, const Judgement &judgement) {
  Signature signature(function);
  auto isNumber = [](Type type) { return type.isIntOrIndexOrFloat(); };
  if (llvm::is_contained({Verdict::Proved, Verdict::Unchanged},
                         judgement.verdict) &&
      judgement.assumptions.empty() &&
      llvm::all_of(signature.arguments, isNumber) &&
      llvm::all_of(signature.results, isNumber))
    if (std::optional<unsigned> depth = depthBelow(function))
      depths[source.pathOf(function)] = *depth;
}

static OwningOpRef<ModuleOp> withoutCallees(const SymbolIndex &symbols,
                                            Operation *function) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(function->getLoc());
  module.get()->setAttrs(function->getParentOp()->getAttrs());
  module->push_back(function->clone());
  for (Operation *callee : llvm::SetVector<Operation *>(
           llvm::from_range, symbols.referencesOf(function))) {
    module->push_back(callee->cloneWithoutRegions());
    SymbolTable::setSymbolVisibility(&module->getBody()->back(),
                                     SymbolTable::Visibility::Private);
  }
  return module;
}

std::optional<SettledCalls::Pair> SettledCalls::cut(Operation *function) const {
  constexpr unsigned leastDepth = 8;
  if (depths.size() < leastDepth ||
      depthBelow(function).value_or(0) < leastDepth)
    return std::nullopt;
  return Pair{
      withoutCallees(source, function),
      withoutCallees(target, target.lookupPath(source.pathOf(function)))};
}
