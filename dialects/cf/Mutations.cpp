// A mutation that puts some ops into a block of their own, which may be
// skipped.

#include "dialects/cf/Dialect.h"
#include "generators/mutation/Mutator.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace assay;
using namespace mlir;

static bool branchAround(Mutator &mutator) {
  mutator.program.getContext()->loadDialect<cf::ControlFlowDialect>();
  Stretch stretch = Stretch::pick(mutator, [](Operation *op) {
    return isMovable(op) && AnyFunction::from(op->getParentOp());
  });
  if (!stretch.findStandIns(mutator))
    return false;
  Location place = stretch.place();
  Value condition = stretch.condition(mutator);
  Block *head = stretch.ops.front()->getBlock();
  Block *join = head->splitBlock(stretch.ops.front());
  for (Value result : stretch.results)
    join->addArgument(result.getType(), place);
  OpBuilder builder(place.getContext());
  Block *taken = builder.createBlock(join);
  stretch.moveTo(taken, join->getArguments());
  cf::BranchOp::create(builder, place, join, stretch.results);
  builder.setInsertionPointToEnd(head);
  cf::CondBranchOp::create(builder, place, condition, taken, ValueRange(), join,
                           stretch.standIns);
  return true;
}

void assay::addBranchMutations(MutationTable &table) {
  table.add({{"branch-around", 2, branchAround}});
}
