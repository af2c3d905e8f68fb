#include "reducer/reductions/Reduction.h"

#include "passes/ir/Surgery.h"
#include "reducer/reductions/Function.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

ArrayRef<Reduction> assay::allReductions() {
  static const std::vector<Reduction> all = [] {
    ReductionTable table = registered<ReductionTable>();
    for (auto add : {addPassReductions, addSymbolReductions, addOpReductions,
                     addRegionReductions, addBlockReductions,
                     addAttributeReductions, addTypeReductions})
      add(table);
    llvm::sort(table.reductions, [](const Reduction &a, const Reduction &b) {
      return std::tie(a.stage, a.order, a.name) <
             std::tie(b.stage, b.order, b.name);
    });
    return table.reductions;
  }();
  return all;
}

void Reduction::apply(Draft &draft) const {
  // A type that is not that of its body is valid only while it is left alone.
  DenseMap<Operation *, FunctionType> before;
  for (Function function : functionsOf(draft))
    before[function.op] = function.typeOfBody();
  edit(draft);
  for (Function function : functionsOf(draft))
    if (before.lookup(function.op) != function.typeOfBody())
      function.updateType();
}

bool Draft::isReferenced(Operation *op) {
  // MLIR's own search gives up at an unregistered op.
  if (!referenced) {
    referenced.emplace();
    for (Operation *user : ops())
      referenced->insert_range(symbolsUsedBy(user));
  }
  return referenced->contains(symbolName(op));
}

SmallVector<Operation *> Draft::ops() const {
  SmallVector<Operation *> all;
  program->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != program)
      all.push_back(op);
    return hasImpliedBody(op) ? WalkResult::skip() : WalkResult::advance();
  });
  return all;
}
