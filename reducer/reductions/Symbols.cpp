// Reductions of whole functions and globals, and of functions' signatures.

#include "passes/ir/Surgery.h"
#include "reducer/reductions/Function.h"
#include "reducer/reductions/Reduction.h"

#include "mlir/Transforms/Inliner.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

static SmallVector<Operation *> callsOf(Draft &draft, Function function) {
  SmallVector<Operation *> calls;
  if (!draft.isReferenced(function.op))
    return calls;
  for (Operation *op : draft.ops()) {
    auto callee = dyn_cast_or_null<SymbolRefAttr>(attributeOf(op, "callee"));
    if (callee && callee.getLeafReference() == symbolName(function.op))
      calls.push_back(op);
  }
  return calls;
}

/// Removes what nothing refers to from each module.
static void dropSymbols(Draft &draft) {
  draft.program->walk([&](Operation *op) {
    if (isa_and_nonnull<ModuleOp>(op->getParentOp()) && op->use_empty() &&
        !draft.isReferenced(op) && draft.take())
      op->erase();
  });
}

/// Inlines the calls of functions that make no calls themselves.
static void inlineCalls(Draft &draft) {
  InlinerInterface inliner(draft.program.getContext());
  InlinerConfig config;
  SmallVector<std::pair<CallOpInterface, CallableOpInterface>> chosen;
  draft.program.walk([&](CallOpInterface call) {
    auto callee = dyn_cast_or_null<CallableOpInterface>(call.resolveCallable());
    auto stop = [](CallOpInterface inner) {
      Operation *target = inner.resolveCallable();
      return target && Function::from(target) ? WalkResult::interrupt()
                                              : WalkResult::advance();
    };
    if (callee && Function::from(callee) &&
        !callee->walk(stop).wasInterrupted() && draft.take())
      chosen.emplace_back(call, callee);
  });
  for (auto [call, callee] : chosen)
    if (succeeded(inlineCall(inliner, config.getCloneCallback(), call, callee,
                             callee.getCallableRegion())))
      call->erase();
}

/// Removes results of functions that no caller uses.
static void dropResults(Draft &draft) {
  for (Function function : functionsOf(draft)) {
    SmallVector<Operation *> returns = function.returns();
    SmallVector<Operation *> calls = callsOf(draft, function);
    unsigned count = returns.empty() ? 0 : returns.front()->getNumOperands();
    for (unsigned index : llvm::reverse(llvm::seq(count))) {
      auto needsIt = [&](Operation *call) {
        return index >= call->getNumResults() ||
               !call->getResult(index).use_empty();
      };
      if (llvm::any_of(calls, needsIt) || !draft.take())
        continue;
      for (Operation *exit : returns)
        eraseOperand(exit, index);
      for (Operation *&call : calls)
        call = eraseResult(call, index);
    }
  }
}

/// Removes unused arguments of functions, and what the callers pass for them.
static void dropArguments(Draft &draft) {
  for (Function function : functionsOf(draft)) {
    SmallVector<Operation *> calls = callsOf(draft, function);
    llvm::BitVector doomed(function.entry().getNumArguments());
    for (BlockArgument argument :
         llvm::reverse(function.entry().getArguments())) {
      if (!argument.use_empty() || !draft.take())
        continue;
      doomed.set(argument.getArgNumber());
      for (Operation *call : calls)
        if (argument.getArgNumber() < call->getNumOperands())
          eraseOperand(call, argument.getArgNumber());
    }
    function.eraseArguments(doomed);
  }
}

/// Replaces an argument by the first of its type.
static void mergeArguments(Draft &draft) {
  for (Function function : functionsOf(draft)) {
    DenseMap<Type, Value> firsts;
    for (Value argument : function.entry().getArguments()) {
      if (argument.use_empty())
        continue;
      auto [first, isNew] = firsts.try_emplace(argument.getType(), argument);
      if (!isNew && draft.take())
        return argument.replaceAllUsesWith(first->second);
    }
  }
}

void reductions::addSymbolReductions(ReductionTable &table) {
  table.add({"drop-symbols", Reduction::Bulk, 0, 20, dropSymbols});
  table.add({"inline-calls", Reduction::Bulk, 0, 120, inlineCalls});
  table.add({"drop-results", Reduction::Bulk, 0, 60, dropResults});
  table.add({"drop-arguments", Reduction::Bulk, 0, 90, dropArguments});
  table.add({"merge-arguments", Reduction::Single, 3, 40, mergeArguments});
}
