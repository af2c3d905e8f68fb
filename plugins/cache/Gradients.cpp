#include "plugins/cache/Gradients.h"

#include "plugins/cache/CacheRecord.h"
#include "plugins/cache/RegionOps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace assay::cache;

static SmallVector<Value> liftableGradients(Operation *op, const Rules &rules) {
  SetVector<Value> gradients;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (isa<GetOp, SetOp>(nested))
        gradients.insert(nested.getOperand(0));
  return llvm::filter_to_vector(gradients, [&](Value gradient) {
    return isPrivateHandle(gradient) && rules.outlives(gradient, op) &&
           llvm::all_of(gradient.getUsers(), [&](Operation *user) {
             return user->getParentOp() == op || !op->isAncestor(user);
           });
  });
}

static bool isSetIn(Value gradient, Operation *op) {
  return llvm::any_of(gradient.getUsers(), [&](Operation *user) {
    return isa<SetOp>(user) && user->getParentOp() == op;
  });
}

/// Erases the accesses of `gradient` in `region`. Given its contents on entry,
/// returns those on exit.
static Value threadThrough(Region &region, Value gradient, Value contents) {
  for (Operation &op : llvm::make_early_inc_range(region.getOps())) {
    if (!isa<GetOp, SetOp>(op) || op.getOperand(0) != gradient)
      continue;
    if (auto set = dyn_cast<SetOp>(op))
      contents = set.getValue();
    else
      op.getResult(0).replaceAllUsesWith(contents);
    op.erase();
  }
  return contents;
}

static Value getBefore(Operation *op, Value gradient) {
  OpBuilder builder(op);
  return GetOp::create(builder, op->getLoc(), gradient).getValue();
}

static void setAfter(Operation *op, Value gradient, Value value) {
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  SetOp::create(builder, op->getLoc(), gradient, value);
}

void assay::cache::liftGradients(Operation *op, const Rules &rules) {
  // Each gradient is finished before the next: the value that one is set to may
  // be a get of another.
  for (Value gradient : liftableGradients(op, rules)) {
    Value before = getBefore(op, gradient);
    if (!isSetIn(gradient, op)) {
      for (Region &region : op->getRegions())
        threadThrough(region, gradient, before);
    } else if (isa<scf::IfOp>(op)) {
      Value thenValue = threadThrough(op->getRegion(0), gradient, before);
      Value elseValue = threadThrough(op->getRegion(1), gradient, before);
      op = appendIfResults(op, thenValue, elseValue);
      setAfter(op, gradient, rules.appendedResults(op, 1).front());
    } else {
      Value after = appendCarriedValue(op, before, [&](Value contents) {
        return threadThrough(op->getRegion(0), gradient, contents);
      });
      op = after.getDefiningOp();
      setAfter(op, gradient, after);
    }
  }
}
