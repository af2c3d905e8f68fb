// Mutations that put some ops under new control flow, or change the old.

#include "generators/mutation/Mutator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace assay;

namespace {
/// Some ops that follow each other in a block.
struct Stretch {
  /// Empty if the program has none.
  static Stretch pick(Mutator &mutator, Mutator::Filter fits = isMovable);

  /// Finds for each result another value, from before the stretch.
  bool findStandIns(Mutator &mutator);

  /// Moves the ops to the end of `block`. Their users outside take `successors`
  /// in place of the results.
  void moveTo(Block *block, ValueRange successors);

  /// Builds before the stretch.
  OpBuilder builder() const { return OpBuilder(ops.front()); }
  Location place() const { return ops.front()->getLoc(); }
  TypeRange types() const { return ValueRange(results); }

  SmallVector<Operation *> ops;
  /// The values that ops after the stretch use.
  SmallVector<Value> results, standIns;
};
} // namespace

Stretch Stretch::pick(Mutator &mutator, Mutator::Filter fits) {
  Stretch stretch;
  size_t length = mutator.choices.between(1, 5);
  for (Operation *op = mutator.pickOp(fits);
       op && isMovable(op) && stretch.ops.size() < length;
       op = op->getNextNode())
    stretch.ops.push_back(op);
  auto isOutside = [&](Operation *user) {
    return llvm::none_of(stretch.ops,
                         [&](Operation *op) { return op->isAncestor(user); });
  };
  for (Operation *op : stretch.ops)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), isOutside))
        stretch.results.push_back(result);
  mutator.program.getContext()
      ->loadDialect<cf::ControlFlowDialect, scf::SCFDialect>();
  return stretch;
}

bool Stretch::findStandIns(Mutator &mutator) {
  for (Value result : results)
    standIns.push_back(mutator.obtain(ops.front(), result.getType()));
  return !ops.empty() && !llvm::is_contained(standIns, Value());
}

void Stretch::moveTo(Block *block, ValueRange successors) {
  for (Operation *op : ops)
    op->moveBefore(block, block->end());
  for (auto [result, successor] : llvm::zip_equal(results, successors))
    result.replaceUsesWithIf(successor, [&](OpOperand &use) {
      return !block->findAncestorOpInBlock(*use.getOwner());
    });
}

static void endWithYield(Block *block, Location place, ValueRange values) {
  auto builder = OpBuilder::atBlockEnd(block);
  scf::YieldOp::create(builder, place, values);
}

static Value conditionBefore(Mutator &mutator, Operation *op) {
  return mutator.obtain(op, IntegerType::get(op->getContext(), 1));
}

bool mutations::wrapInIf(Mutator &mutator) {
  Stretch stretch = Stretch::pick(mutator);
  if (!stretch.findStandIns(mutator))
    return false;
  Value condition = conditionBefore(mutator, stretch.ops.front());
  OpBuilder builder = stretch.builder();
  auto branch =
      scf::IfOp::create(builder, stretch.place(), stretch.types(), condition,
                        /*addThenBlock=*/true, /*addElseBlock=*/true);
  Block *taken = branch.thenBlock(), *other = branch.elseBlock();
  if (!stretch.results.empty() && mutator.choices.chance(30))
    std::swap(taken, other);
  stretch.moveTo(taken, branch.getResults());
  endWithYield(taken, stretch.place(), stretch.results);
  endWithYield(other, stretch.place(), stretch.standIns);
  return true;
}

bool mutations::wrapInLoop(Mutator &mutator) {
  Stretch stretch = Stretch::pick(mutator);
  if (!stretch.findStandIns(mutator))
    return false;
  OpBuilder builder = stretch.builder();
  auto number = [&](int64_t low, int64_t high) {
    return makeConstant(builder, builder.getIndexType(),
                        mutator.choices.between(low, high));
  };
  Value lower = number(0, 1), step = number(1, 2);
  Value upper = mutator.choices.chance(30)
                    ? mutator.obtain(stretch.ops.front(), lower.getType())
                    : number(0, 5);
  auto loop = scf::ForOp::create(
      builder, stretch.place(), lower, upper, step, stretch.standIns,
      [](OpBuilder &, Location, Value, ValueRange) {});
  stretch.moveTo(loop.getBody(), loop.getResults());
  // Where the ops use a first value, they now feed on their own results.
  for (auto [first, carried] :
       llvm::zip_equal(stretch.standIns, loop.getRegionIterArgs()))
    first.replaceUsesWithIf(carried, [&](OpOperand &use) {
      return loop->isProperAncestor(use.getOwner());
    });
  endWithYield(loop.getBody(), stretch.place(), stretch.results);
  return true;
}

bool mutations::wrapInRegion(Mutator &mutator) {
  Stretch stretch = Stretch::pick(mutator);
  if (stretch.ops.empty())
    return false;
  OpBuilder builder = stretch.builder();
  auto region =
      scf::ExecuteRegionOp::create(builder, stretch.place(), stretch.types());
  Block *body = &region.getRegion().emplaceBlock();
  stretch.moveTo(body, region.getResults());
  endWithYield(body, stretch.place(), stretch.results);
  return true;
}

bool mutations::branchAround(Mutator &mutator) {
  Stretch stretch = Stretch::pick(mutator, [](Operation *op) {
    return isMovable(op) && AnyFunction::from(op->getParentOp());
  });
  if (!stretch.findStandIns(mutator))
    return false;
  Location place = stretch.place();
  Value condition = conditionBefore(mutator, stretch.ops.front());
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

/// Exchanges two successors, or two regions, that take the same arguments.
bool mutations::swapBranches(Mutator &mutator) {
  Operation *op = mutator.pickOp([](Operation *op) {
    return op->getNumSuccessors() > 1 || op->getNumRegions() > 1;
  });
  if (!op)
    return false;
  bool hasSuccessors = op->getNumSuccessors() > 1;
  unsigned count = hasSuccessors ? op->getNumSuccessors() : op->getNumRegions();
  unsigned index = mutator.choices.below(count), next = (index + 1) % count;
  if (hasSuccessors) {
    Block *first = op->getSuccessor(index), *second = op->getSuccessor(next);
    op->setSuccessor(second, index);
    op->setSuccessor(first, next);
    return llvm::equal(first->getArgumentTypes(), second->getArgumentTypes());
  }
  Region &first = op->getRegion(index), &second = op->getRegion(next);
  if (first.empty() || second.empty() ||
      !llvm::equal(first.getArgumentTypes(), second.getArgumentTypes()))
    return false;
  Region held;
  held.takeBody(first);
  first.takeBody(second);
  second.takeBody(held);
  return true;
}
