// Reductions that remove ops, and operands of ops.

#include "passes/ir/Surgery.h"
#include "reducer/reductions/Function.h"
#include "reducer/reductions/Reduction.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

/// A constant that costs less to read than an argument does.
static bool isSmallConstant(Operation *op) {
  constexpr int64_t maxElements = 16;
  if (!op->hasTrait<OpTrait::ConstantLike>())
    return false;
  // An address would keep its global alive.
  for (NamedAttribute attribute : attributesOf(op))
    if (isa<SymbolRefAttr>(attribute.getValue()))
      return false;
  auto elements = dyn_cast_or_null<ElementsAttr>(attributeOf(op, "value"));
  return !elements || elements.getNumElements() <= maxElements;
}

/// The ops inside functions and schedules that do not end a block, last first.
static SmallVector<Operation *> statementsOf(Draft &draft) {
  SmallVector<Operation *> statements;
  draft.program->walk([&](Operation *op) {
    Operation *parent = op->getParentOp();
    if (parent && !isa<ModuleOp>(parent) && !hasImpliedBody(parent) &&
        !endsBlock(op))
      statements.push_back(op);
  });
  std::reverse(statements.begin(), statements.end());
  return statements;
}

/// Whether the oracles compare values of `type` by their contents alone.
static bool isPlainData(Type type) {
  if (llvm::any_of(registered<ReductionTable>().plainTypes,
                   [&](auto isPlain) { return isPlain(type); }))
    return true;
  if (auto opaque = dyn_cast<OpaqueType>(type))
    return !opaque.getTypeData().contains('<');
  return !isa<BaseMemRefType>(type) &&
         (type.isIntOrIndexOrFloat() || isa<ShapedType>(type));
}

namespace {

/// Removes a set of ops. What the others used of them becomes an argument of
/// the function; what only they used may become a result, and so stay in view.
class OpRemover {
public:
  OpRemover(Draft &draft, bool keepsInputsInView)
      : draft(draft), keepsInputsInView(keepsInputsInView) {}

  void run() {
    for (Operation *op : statementsOf(draft)) {
      if (isSmallConstant(op) || !draft.take() || isDoomed(op))
        continue;
      roots.push_back(op);
      op->walk([&](Operation *inner) { doomed.insert(inner); });
    }
    llvm::SetVector<Value> inputs;
    for (Operation *op : llvm::reverse(roots)) {
      op->walk([&](Operation *inner) {
        for (Value operand : inner->getOperands())
          if (!isDoomed(operand.getParentRegion()->getParentOp()) &&
              !isDoomed(operand.getDefiningOp()))
            inputs.insert(operand);
      });
      for (Value result : op->getResults())
        replaceResult(result);
    }
    for (Operation *op : roots)
      op->dropAllReferences();
    for (Operation *op : roots)
      if (op->use_empty())
        op->erase();
    settleInputs(inputs.getArrayRef());
  }

private:
  bool isDoomed(Operation *op) const { return doomed.contains(op); }

  /// The only return of the uncalled function around `op`, or null.
  Operation *freeReturn(Function function) {
    auto [entry, isNew] = freeReturns.try_emplace(function.op);
    if (isNew && function && !draft.isReferenced(function.op))
      if (SmallVector<Operation *> all = function.returns(); all.size() == 1)
        entry->second = all.front();
    return entry->second;
  }

  void replaceResult(Value result) {
    Operation *op = result.getDefiningOp();
    if (Operation *exit = freeReturn(Function::around(op)))
      for (unsigned index : llvm::reverse(llvm::seq(exit->getNumOperands())))
        if (exit->getOperand(index) == result)
          eraseOperand(exit, index);
    if (llvm::all_of(result.getUsers(),
                     [&](Operation *user) { return isDoomed(user); }))
      return;
    Value replacement = standIn(draft, result.getType(), op);
    for (Value operand : op->getOperands())
      if (!replacement && operand.getType() == result.getType())
        replacement = operand;
    if (replacement)
      result.replaceAllUsesWith(replacement);
  }

  void settleInputs(ArrayRef<Value> inputs) {
    DominanceInfo dominance;
    DenseSet<Value> idleArguments;
    for (Value input : inputs) {
      if (!input.use_empty())
        continue;
      Operation *op = input.getDefiningOp();
      if (op && op->hasTrait<OpTrait::ConstantLike>()) {
        op->erase();
        continue;
      }
      if (!op && input.getParentBlock()->isEntryBlock()) {
        idleArguments.insert(input);
        continue;
      }
      Function function =
          Function::from(input.getParentRegion()->getParentOp());
      Operation *exit = freeReturn(function);
      if (keepsInputsInView && exit && isPlainData(input.getType()) &&
          dominance.properlyDominates(input, exit))
        exit->insertOperands(exit->getNumOperands(), input);
    }
    for (Function function : functionsOf(draft)) {
      llvm::BitVector idle;
      for (Value argument : function.entry().getArguments())
        idle.push_back(idleArguments.contains(argument));
      if (idle.any() && !draft.isReferenced(function.op))
        function.eraseArguments(idle);
    }
  }

  Draft &draft;
  bool keepsInputsInView;
  /// The ops to remove, last first; and those with all that they hold.
  SmallVector<Operation *> roots;
  DenseSet<Operation *> doomed;
  DenseMap<Operation *, Operation *> freeReturns;
};

} // namespace

/// Cuts ops out: their results come in as arguments, their operands go out as
/// results. A failure at any place in a long chain so stays in view.
static void cutOps(Draft &draft) { OpRemover(draft, true).run(); }

/// Removes ops, whose results come in as arguments.
static void dropOps(Draft &draft) { OpRemover(draft, false).run(); }

/// Removes ops without effects that only other such ops use.
static void dropDeadOps(Draft &draft) {
  llvm::SetVector<Operation *> dead;
  for (Operation *op : statementsOf(draft)) {
    auto isDead = [&](Operation *user) { return dead.contains(user); };
    if (op->getNumRegions() == 0 && wouldOpBeTriviallyDead(op) &&
        llvm::all_of(op->getUsers(), isDead))
      dead.insert(op);
  }
  for (Operation *op : dead)
    if (draft.take() && op->use_empty())
      op->erase();
}

/// Replaces a result by an operand of its op, and removes the op once unused.
static void bypassOps(Draft &draft) {
  for (Operation *op : statementsOf(draft))
    for (Value result : op->getResults())
      for (Value operand : op->getOperands()) {
        if (result.use_empty() || operand == result ||
            operand.getType() != result.getType() || !draft.take())
          continue;
        result.replaceAllUsesWith(operand);
        if (op->use_empty())
          op->erase();
        return;
      }
}

/// Replaces ops on constants by what they fold to.
static void foldOps(Draft &draft) {
  SmallVector<Operation *> statements = statementsOf(draft);
  for (Operation *op : llvm::reverse(statements)) {
    auto isConstant = [](Value value) {
      return matchPattern(value, m_Constant());
    };
    if (op->getNumRegions() || op->getNumOperands() == 0 ||
        !llvm::all_of(op->getOperands(), isConstant) ||
        !isMemoryEffectFree(op) || !draft.take())
      continue;
    SmallVector<Value> folded;
    if (succeeded(OpBuilder(op).tryFold(op, folded)) && !folded.empty()) {
      op->replaceAllUsesWith(folded);
      op->erase();
    }
  }
}

/// Replaces an op by an earlier one of its name and type.
static void reuseValues(Draft &draft) {
  constexpr size_t maxAlternatives = 3;
  DominanceInfo dominance;
  DenseMap<std::pair<OperationName, Type>, SmallVector<Operation *>> earlier;
  SmallVector<Operation *> statements = statementsOf(draft);
  for (Operation *op : llvm::reverse(statements)) {
    if (op->getNumResults() != 1)
      continue;
    auto &others = earlier[{op->getName(), op->getResult(0).getType()}];
    for (Operation *other : ArrayRef(others).take_front(maxAlternatives))
      if (dominance.properlyDominates(other, op, /*enclosingOpOk=*/false) &&
          draft.take()) {
        op->replaceAllUsesWith(other);
        return op->erase();
      }
    others.push_back(op);
  }
}

/// A verifier may count on the operands that an op must have.
static bool hasSpareOperand(Operation *op) {
  // A loop may verify even without the operands that its bounds need.
  if (isa<LoopLikeOpInterface>(op))
    return false;
  if (op->hasTrait<OpTrait::AtLeastNOperands<1>::Impl>())
    return op->getNumOperands() > 1;
  if (op->hasTrait<OpTrait::AtLeastNOperands<2>::Impl>())
    return op->getNumOperands() > 2;
  return op->mightHaveTrait<OpTrait::VariadicOperands>();
}

/// Removes one operand of an op that may have any number of them.
static void dropOperands(Draft &draft) {
  for (Operation *op :
       llvm::filter_to_vector(statementsOf(draft), hasSpareOperand))
    for (unsigned index : llvm::seq(op->getNumOperands()))
      if (draft.take())
        return eraseOperand(op, index);
}

void reductions::addOpReductions(ReductionTable &table) {
  table.add({"cut-ops", Reduction::Bulk, 0, 80, cutOps});
  table.add({"drop-ops", Reduction::Bulk, 1, 60, dropOps});
  table.add({"drop-dead-ops", Reduction::Bulk, 0, 70, dropDeadOps});
  table.add({"bypass-ops", Reduction::Single, 1, 50, bypassOps});
  table.add({"fold-ops", Reduction::Bulk, 1, 70, foldOps});
  table.add({"reuse-values", Reduction::Single, 2, 30, reuseValues});
  table.add({"drop-operands", Reduction::Single, 2, 20, dropOperands});
}
