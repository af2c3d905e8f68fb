// The reductions that build ops of the cf dialect.

#include "dialects/cf/Dialect.h"
#include "reducer/reductions/Function.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

/// Lets branches always go to one of their successors.
static void foldBranches(Draft &draft) {
  draft.program.getContext()->loadDialect<cf::ControlFlowDialect>();
  DenseSet<Region *> regions;
  for (BranchOpInterface branch : branchesOf(draft)) {
    bool isJump =
        branch->getNumSuccessors() == 1 &&
        branch->getNumOperands() == branch->getSuccessor(0)->getNumArguments();
    for (auto [index, target] : llvm::enumerate(branch->getSuccessors())) {
      if (isJump || !draft.take())
        continue;
      regions.insert(branch->getParentRegion());
      OpBuilder builder(branch);
      cf::BranchOp::create(
          builder, branch.getLoc(), target,
          branch.getSuccessorOperands(index).getForwardedOperands());
      branch->erase();
      break;
    }
  }
  // Inner regions go first, as they may lie in a block that goes.
  draft.program->walk([&](Region *region) {
    if (regions.contains(region))
      removeUnreachableBlocks(*region);
  });
}

/// Lets values of a switch go to its default.
static void dropSwitchCases(Draft &draft) {
  draft.program->walk([&](cf::SwitchOp op) {
    SmallVector<APInt> values;
    SmallVector<Block *> blocks;
    SmallVector<ValueRange> operands;
    for (auto [index, block] : llvm::enumerate(op.getCaseDestinations()))
      if (!draft.take()) {
        values.push_back(op.getCaseValues()->getValues<APInt>()[index]);
        blocks.push_back(block);
        operands.push_back(op.getCaseOperands(index));
      }
    if (blocks.size() == op.getCaseDestinations().size())
      return;
    OpBuilder builder(op);
    cf::SwitchOp::create(builder, op.getLoc(), op.getFlag(),
                         op.getDefaultDestination(), op.getDefaultOperands(),
                         values, blocks, operands);
    op.erase();
  });
}

void assay::addControlFlowReductions(ReductionTable &table) {
  table.add({"fold-branches", Reduction::Bulk, 0, 130, foldBranches});
  table.add({"drop-switch-cases", Reduction::Bulk, 0, 135, dropSwitchCases});
}
