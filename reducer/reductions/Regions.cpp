// Reductions of ops that hold regions, such as loops and conditionals.

#include "passes/ir/Surgery.h"
#include "reducer/reductions/Function.h"
#include "reducer/reductions/Reduction.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

/// The ops with regions inside functions and schedules, outermost first.
static SmallVector<Operation *> holdersOf(Draft &draft) {
  return llvm::filter_to_vector(draft.ops(), [](Operation *op) {
    return op->getNumRegions() && !isa<ModuleOp>(op->getParentOp());
  });
}

/// The element of `values` that is as far from the end as `index` is in a list
/// of `size`, if it has `type`. Loop-carried values line up from the end.
static Value alignedFromEnd(ValueRange values, size_t index, size_t size,
                            Type type) {
  size_t fromEnd = size - index;
  if (fromEnd > values.size())
    return nullptr;
  Value value = values[values.size() - fromEnd];
  return value.getType() == type ? value : nullptr;
}

/// What an argument of a region of `op` is likely to be when it is first
/// entered: its initial value, or the loop's lower bound.
static Value firstValueOf(Draft &draft, BlockArgument argument, Operation *op) {
  size_t index = argument.getArgNumber();
  size_t size = argument.getOwner()->getNumArguments();
  Type type = argument.getType();
  if (size - index <= op->getNumResults())
    if (Value initial = alignedFromEnd(op->getOperands(), index, size, type))
      return initial;
  if (index < op->getNumOperands() && op->getOperand(index).getType() == type)
    return op->getOperand(index);
  OpBuilder builder(op);
  return type.isIndex() ? makeConstant(builder, type, 0)
                        : standIn(draft, type, op);
}

void reductions::inlineBlockOf(Draft &draft, Operation *op, Block &block) {
  for (BlockArgument argument : block.getArguments())
    if (!argument.use_empty())
      if (Value value = firstValueOf(draft, argument, op))
        argument.replaceAllUsesWith(value);
  Operation *exit = endsBlock(&block.back()) ? &block.back() : nullptr;
  ValueRange yielded = exit ? exit->getOperands() : ValueRange();
  for (OpResult result : op->getResults()) {
    Value value = alignedFromEnd(yielded, result.getResultNumber(),
                                 op->getNumResults(), result.getType());
    if (!value && !result.use_empty())
      value = standIn(draft, result.getType(), op);
    if (value)
      result.replaceAllUsesWith(value);
  }
  if (exit)
    exit->erase();
  auto isUnused = [](Value value) { return value.use_empty(); };
  if (!op->use_empty() || !llvm::all_of(block.getArguments(), isUnused))
    return;
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         block.getOperations());
  op->erase();
}

/// Replaces an op by one run through one of its regions.
static void inlineRegions(Draft &draft) {
  for (Operation *op : holdersOf(draft))
    for (Region &region : op->getRegions())
      if (region.hasOneBlock() && !region.front().empty() && draft.take())
        return inlineBlockOf(draft, op, region.front());
}

static void makeBodyOf(Function function, Region &region) {
  Block &entry = region.front();
  llvm::SetVector<Value> captured;
  getUsedValuesDefinedAbove(region, captured);
  for (Value value : captured) {
    Value copy;
    if (matchPattern(value, m_Constant()))
      copy = OpBuilder::atBlockBegin(&entry)
                 .clone(*value.getDefiningOp())
                 ->getResult(0);
    else
      copy = entry.addArgument(value.getType(), value.getLoc());
    replaceAllUsesInRegionWith(value, copy, region);
  }
  Region detached;
  detached.takeBody(region);
  function.body().takeBody(detached);
  for (Block &block : function.body()) {
    Operation *exit = block.empty() ? nullptr : &block.back();
    if (exit && exit->getNumSuccessors() == 0 && endsBlock(exit)) {
      appendReturn(function, &block, exit->getOperands());
      exit->erase();
    }
  }
}

/// Makes a region the whole body of its function.
static void promoteRegions(Draft &draft) {
  for (Operation *op : holdersOf(draft)) {
    Function function = Function::around(op);
    if (!function || draft.isReferenced(function.op))
      continue;
    for (Region &region : op->getRegions())
      if (!region.empty() && draft.take())
        return makeBodyOf(function, region);
  }
}

static void dropCarriedValue(Operation *op, OpResult result) {
  size_t index = result.getResultNumber(), size = op->getNumResults();
  size_t fromEnd = size - index;
  Value initial =
      alignedFromEnd(op->getOperands(), index, size, result.getType());
  bool isCarried = false;
  for (Region &region : op->getRegions()) {
    for (Block &block : region)
      if (!block.empty() && block.back().getNumSuccessors() == 0 &&
          block.back().getNumOperands() >= fromEnd)
        eraseOperand(&block.back(), block.back().getNumOperands() - fromEnd);
    Value argument =
        alignedFromEnd(region.getArguments(), index, size, result.getType());
    if (argument && initial) {
      argument.replaceAllUsesWith(initial);
      region.eraseArgument(region.getNumArguments() - fromEnd);
      isCarried = true;
    }
  }
  if (isCarried)
    eraseOperand(op, op->getNumOperands() - fromEnd);
  eraseResult(op, index);
}

/// Removes an unused result, with what is yielded and carried for it.
static void dropCarriedValues(Draft &draft) {
  for (Operation *op : holdersOf(draft))
    for (OpResult result : op->getResults())
      if (result.use_empty() && draft.take())
        return dropCarriedValue(op, result);
}

void reductions::addRegionReductions(ReductionTable &table) {
  table.add({"inline-regions", Reduction::Single, 0, 150, inlineRegions});
  table.add({"promote-regions", Reduction::Single, 1, 40, promoteRegions});
  table.add(
      {"drop-carried-values", Reduction::Single, 1, 30, dropCarriedValues});
}
