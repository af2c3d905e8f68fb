#include "plugins/cache/Forwarding.h"

#include "plugins/cache/CacheRecord.h"

#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace assay::cache;

static void replaceWithValue(Operation *op, Value value) {
  // In a graph region or in unreachable code, an op may feed itself.
  if (value.getDefiningOp() == op)
    return;
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

void assay::cache::forwardPushes(Block &block) {
  DenseMap<Value, SmallVector<PushOp>> stacks;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (auto push = dyn_cast<PushOp>(op)) {
      if (stacks.contains(push.getHandle()) ||
          isPrivateHandle(push.getHandle()))
        stacks[push.getHandle()].push_back(push);
    } else if (auto pop = dyn_cast<PopOp>(op)) {
      auto stack = stacks.find(pop.getHandle());
      if (stack == stacks.end() || stack->second.empty() ||
          stack->second.back().getValue() == pop.getValue())
        continue;
      PushOp push = stack->second.pop_back_val();
      replaceWithValue(pop, push.getValue());
      push.erase();
    } else if (!stacks.empty()) {
      op.walk([&](Operation *nested) {
        if (isa<PushOp, PopOp>(nested))
          stacks.erase(nested->getOperand(0));
      });
    }
  }
}

/// `latest` has the set that each gradient's contents come from on entry.
static void forwardSets(Block &block, DenseMap<Value, SetOp> latest) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (auto set = dyn_cast<SetOp>(op)) {
      if (latest.contains(set.getHandle()) || isPrivateHandle(set.getHandle()))
        latest[set.getHandle()] = set;
    } else if (auto get = dyn_cast<GetOp>(op)) {
      if (SetOp source = latest.lookup(get.getHandle()))
        replaceWithValue(get, source.getValue());
    } else {
      op.walk([&](SetOp nested) { latest.erase(nested.getHandle()); });
      for (Region &region : op.getRegions())
        for (Block &nested : region)
          forwardSets(nested, latest);
    }
  }
}

/// A gradient that is set in one place holds that value wherever the set
/// dominates, also in other blocks of a function.
static void forwardOnlySet(Value gradient, DominanceInfo &dominance) {
  SmallVector<Operation *> users(gradient.getUsers());
  if (llvm::count_if(users, llvm::IsaPred<SetOp>) != 1)
    return;
  auto set = cast<SetOp>(*llvm::find_if(users, llvm::IsaPred<SetOp>));
  for (Operation *user : users)
    if (user != set && dominance.properlyDominates(set.getOperation(), user))
      replaceWithValue(user, set.getValue());
}

/// Erases `init` and its accesses if nothing observes them.
static void pruneHandle(InitOp init) {
  SmallVector<Operation *> users(init->getUsers());
  if (llvm::any_of(users, [](Operation *user) {
        return isa<PopOp>(user) || !user->use_empty();
      }))
    return;
  for (Operation *user : users)
    user->erase();
  init.erase();
}

void assay::cache::forwardAndPrune(Operation *root) {
  root->walk(
      [](IgnoreDerivativesOp op) { replaceWithValue(op, op.getOperand()); });
  root->walk([](Block *block) { forwardPushes(*block); });
  for (Region &region : root->getRegions())
    for (Block &block : region)
      forwardSets(block, DenseMap<Value, SetOp>());

  SmallVector<InitOp> inits;
  root->walk([&](InitOp init) { inits.push_back(init); });
  DominanceInfo dominance;
  for (InitOp init : inits) {
    if (!isPrivateHandle(init.getHandle()))
      continue;
    forwardOnlySet(init.getHandle(), dominance);
    pruneHandle(init);
  }
}
