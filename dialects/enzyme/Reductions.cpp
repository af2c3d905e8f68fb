// Reductions of programs with Enzyme's caches. A push and its pop, and the ops
// around them, can only change together.

#include "dialects/enzyme/Dialect.h"
#include "dialects/enzyme/Preconditions.h"
#include "reducer/reductions/Function.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

static SmallVector<Operation *> handleInitsOf(const Draft &draft) {
  return llvm::filter_to_vector(draft.ops(), [](Operation *op) {
    return op->getName().getStringRef() == "enzyme.init" &&
           op->getNumResults() == 1 && Function::around(op);
  });
}

/// The only op that writes to the handle of `init`, or null.
static Operation *onlyWriterOf(Operation *init) {
  auto writers = llvm::filter_to_vector(init->getUsers(), [](Operation *user) {
    return user->getNumOperands() == 2;
  });
  return writers.size() == 1 ? writers.front() : nullptr;
}

/// Each loop or if around a push, with the one around its pop.
static llvm::MapVector<Operation *, Operation *>
mirroredOpsOf(const Draft &draft) {
  llvm::MapVector<Operation *, Operation *> partners;
  for (Operation *init : handleInitsOf(draft)) {
    Operation *push = onlyWriterOf(init);
    for (Operation *pop : init->getUsers()) {
      if (!push || pop->getName().getStringRef() != "enzyme.pop")
        continue;
      for (Operation *forward = push->getParentOp(),
                     *reverse = pop->getParentOp();
           forward != reverse && forward->getName() == reverse->getName() &&
           isa<scf::ForOp, affine::AffineForOp, scf::IfOp>(forward);
           forward = forward->getParentOp(), reverse = reverse->getParentOp())
        partners.insert({forward, reverse});
    }
  }
  return partners;
}

/// Whether `user` may use `value`. A constant is moved to make it so.
static bool bringInReach(Value value, Operation *user) {
  if (DominanceInfo().properlyDominates(value, user))
    return true;
  if (!matchPattern(value, m_Constant()))
    return false;
  Block &entry = Function::around(user).entry();
  value.getDefiningOp()->moveBefore(&entry, entry.begin());
  return true;
}

/// Removes a cache or a gradient, with all of its accesses.
static void dropHandles(Draft &draft) {
  for (Operation *init : handleInitsOf(draft)) {
    if (!draft.take())
      continue;
    Operation *writer = onlyWriterOf(init);
    llvm::SmallSetVector<Operation *, 4> users(llvm::from_range,
                                               init->getUsers());
    for (Operation *user : users)
      for (Value result : user->getResults()) {
        Value value = writer ? writer->getOperand(1) : Value();
        if (!value || value.getType() != result.getType() ||
            !bringInReach(value, user))
          value = standIn(draft, result.getType(), user);
        if (value)
          result.replaceAllUsesWith(value);
      }
    for (Operation *user : users)
      if (user->use_empty() && user->getNumRegions() == 0)
        user->erase();
    if (init->use_empty())
      init->erase();
  }
}

/// Replaces a forward op and its reverse op by one run through each.
static void inlineMirroredOps(Draft &draft) {
  for (auto [forward, reverse] : mirroredOpsOf(draft))
    for (auto [first, second] :
         llvm::zip(forward->getRegions(), reverse->getRegions()))
      if (!first.empty() && !second.empty() && draft.take()) {
        Block &forwardBody = first.front(), &reverseBody = second.front();
        inlineBlockOf(draft, forward, forwardBody);
        return inlineBlockOf(draft, reverse, reverseBody);
      }
}

static void copyRange(Operation *forward, Operation *reverse) {
  if (auto loop = dyn_cast<affine::AffineForOp>(forward)) {
    auto other = cast<affine::AffineForOp>(reverse);
    other.setLowerBound(loop.getLowerBoundOperands(), loop.getLowerBoundMap());
    other.setUpperBound(loop.getUpperBoundOperands(), loop.getUpperBoundMap());
    other.setStepAttr(loop.getStepAttr());
    return;
  }
  for (unsigned index : llvm::seq(isa<scf::IfOp>(forward) ? 1U : 3U))
    if (bringInReach(forward->getOperand(index), reverse))
      reverse->setOperand(index, forward->getOperand(index));
}

/// Makes a reverse op use the very bounds or condition of its forward op.
static void shareRanges(Draft &draft) {
  for (auto [forward, reverse] : mirroredOpsOf(draft))
    if (draft.take())
      copyRange(forward, reverse);
}

/// Gives each reverse loop or if the range or condition of its forward op where
/// an edit has parted them, so that an edit of the one is an edit of both.
static bool keepsCachePreconditions(Draft &draft, ModuleOp base) {
  if (findBrokenCachePrecondition(draft.program).empty() ||
      !findBrokenCachePrecondition(base).empty())
    return true;
  for (auto [forward, reverse] : mirroredOpsOf(draft))
    copyRange(forward, reverse);
  return succeeded(verify(draft.program)) &&
         findBrokenCachePrecondition(draft.program).empty();
}

void assay::addEnzymeReductions(ReductionTable &table) {
  table.add({"drop-handles", Reduction::Bulk, 0, 30, dropHandles});
  table.add(
      {"inline-mirrored-ops", Reduction::Single, 0, 50, inlineMirroredOps});
  table.add({"share-ranges", Reduction::Bulk, 0, 40, shareRanges});
  table.guards.push_back(keepsCachePreconditions);
}
