// Reductions of control-flow graphs.

#include "passes/ir/Surgery.h"
#include "reducer/reductions/Function.h"
#include "reducer/reductions/Reduction.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

SmallVector<BranchOpInterface> reductions::branchesOf(Draft &draft) {
  SmallVector<BranchOpInterface> branches;
  draft.program.walk([&](BranchOpInterface op) { branches.push_back(op); });
  return branches;
}

void reductions::removeUnreachableBlocks(Region &region) {
  IRRewriter rewriter(region.getContext());
  (void)eraseUnreachableBlocks(rewriter, region);
}

/// Joins a block to its only predecessor, and removes those that have none.
static void mergeBlocks(Draft &draft) {
  IRRewriter rewriter(draft.program.getContext());
  for (BranchOpInterface branch : branchesOf(draft)) {
    if (branch->getNumSuccessors() != 1)
      continue;
    Block *block = branch->getBlock(), *next = branch->getSuccessor(0);
    SmallVector<Value> passed(
        branch.getSuccessorOperands(0).getForwardedOperands());
    if (next == block || next->getSinglePredecessor() != block ||
        passed.size() != next->getNumArguments() || !draft.take())
      continue;
    branch->erase();
    rewriter.mergeBlocks(next, block, passed);
  }
  draft.program->walk([&](Operation *op) {
    for (Region &region : op->getRegions())
      if (region.getBlocks().size() > 1 && draft.take())
        removeUnreachableBlocks(region);
  });
}

static void replaceBlockArgument(BlockArgument argument, Value value) {
  Block *block = argument.getOwner();
  if (value && value != argument)
    argument.replaceAllUsesWith(value);
  if (!argument.use_empty())
    return;
  for (BlockOperand &edge : block->getUses())
    if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
      branch.getSuccessorOperands(edge.getOperandNumber())
          .erase(argument.getArgNumber());
  block->eraseArgument(argument.getArgNumber());
}

/// Replaces a block's argument by a stand-in, or by a value passed for it.
static void dropBlockArguments(Draft &draft) {
  llvm::SetVector<Block *> targets;
  for (BranchOpInterface branch : branchesOf(draft))
    targets.insert_range(branch->getSuccessors());
  for (Block *block : targets)
    for (BlockArgument argument : block->getArguments()) {
      if (draft.take())
        return replaceBlockArgument(
            argument, argument.use_empty()
                          ? Value()
                          : standIn(draft, argument.getType(), &block->back()));
      for (BlockOperand &edge : block->getUses())
        if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
            branch && draft.take())
          return replaceBlockArgument(
              argument, branch.getSuccessorOperands(
                            edge.getOperandNumber())[argument.getArgNumber()]);
    }
}

/// Lets `function` return `values` at the end of `block`, and stand-ins at its
/// other returns.
static void returnFrom(Function function, Block *block, ValueRange values) {
  block->back().erase();
  SmallVector<Operation *> others = function.returns();
  SmallVector<Value> standIns;
  if (!others.empty())
    for (Type type : values.getTypes())
      standIns.push_back(function.addArgument(type));
  for (Operation *exit : others)
    exit->setOperands(standIns);
  appendReturn(function, block, values);
  removeUnreachableBlocks(function.body());
}

/// Returns from a block that branches, with nothing or with one of its values.
static void returnEarly(Draft &draft) {
  for (Function function : functionsOf(draft)) {
    if (draft.isReferenced(function.op))
      continue;
    for (Block &block : function.body()) {
      if (block.empty() || block.back().getNumSuccessors() == 0)
        continue;
      if (draft.take())
        return returnFrom(function, &block, {});
      for (Operation &op : llvm::reverse(block.without_terminator()))
        for (Value result : op.getResults())
          if (!op.hasTrait<OpTrait::ConstantLike>() && draft.take())
            return returnFrom(function, &block, result);
    }
  }
}

void reductions::addBlockReductions(ReductionTable &table) {
  table.add({"merge-blocks", Reduction::Bulk, 0, 140, mergeBlocks});
  table.add(
      {"drop-block-arguments", Reduction::Single, 1, 20, dropBlockArguments});
  table.add({"return-early", Reduction::Single, 1, 80, returnEarly});
}
