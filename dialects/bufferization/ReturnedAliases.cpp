#include "dialects/bufferization/ReturnedAliases.h"

#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace {
/// The buffers of others that a function may return.
struct BorrowedBuffers {
  bool hasArgument = false;
  DenseSet<StringRef> globals;
};
} // namespace

static func::FuncOp definedCalleeOf(func::CallOp call) {
  auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      call, call.getCalleeAttr());
  return callee && !callee.isExternal() ? callee : nullptr;
}

/// `flow` stays within functions, where a call may return any of its operands.
static BorrowedBuffers findBorrowed(func::FuncOp function,
                                    const BufferViewFlowAnalysis &flow) {
  BorrowedBuffers borrowed;
  SetVector<Operation *> functions;
  functions.insert(function);
  auto visit = [&](Value origin) {
    borrowed.hasArgument |= llvm::is_contained(function.getArguments(), origin);
    if (auto global = origin.getDefiningOp<memref::GetGlobalOp>())
      borrowed.globals.insert(global.getName());
    if (auto call = origin.getDefiningOp<func::CallOp>())
      if (func::FuncOp callee = definedCalleeOf(call))
        functions.insert(callee);
  };
  for (size_t done = 0; done < functions.size();)
    functions[done++]->walk([&](func::ReturnOp exit) {
      for (Value result : exit.getOperands())
        if (isa<BaseMemRefType>(result.getType()))
          llvm::for_each(flow.resolveReverse(result), visit);
    });
  return borrowed;
}

static bool mayRunAfter(Operation *op, Operation *call) {
  if (call->getParentOfType<LoopLikeOpInterface>() ||
      LoopLikeOpInterface::blockIsInLoop(call->getBlock()))
    return true;
  for (Operation *at = call; at->getBlock() && !isa<func::FuncOp>(at);
       at = at->getParentOp())
    if (Operation *beside = at->getBlock()->findAncestorOpInBlock(*op))
      return at->isBeforeInBlock(beside);
  return true;
}

/// Whether a buffer that comes from `origin` may be written after `call`.
static bool mayWriteAfter(Operation *call, Value origin,
                          const BufferViewFlowAnalysis &flow) {
  for (Value alias : flow.resolve(origin))
    for (Operation *user : alias.getUsers())
      if ((isa<CallOpInterface>(user) ||
           hasEffect<MemoryEffects::Write>(user, alias)) &&
          mayRunAfter(user, call))
        return true;
  return false;
}

bool assay::mayWriteReturnedAlias(Operation *program, bool sparesPrivate) {
  BufferViewFlowAnalysis flow(program);
  auto visit = [&](func::CallOp call) {
    func::FuncOp callee = definedCalleeOf(call);
    if (!callee || (sparesPrivate && callee.isPrivate()))
      return WalkResult::advance();
    BorrowedBuffers borrowed = findBorrowed(callee, flow);
    if (!borrowed.hasArgument && borrowed.globals.empty())
      return WalkResult::advance();

    SmallVector<Value> origins;
    for (Value result : call.getResults())
      if (isa<BaseMemRefType>(result.getType()))
        llvm::append_range(origins, flow.resolveReverse(result));
    program->walk([&](memref::GetGlobalOp global) {
      if (borrowed.globals.contains(global.getName()))
        origins.push_back(global.getResult());
    });
    for (Value origin : origins)
      if (isa<BaseMemRefType>(origin.getType()) &&
          mayWriteAfter(call, origin, flow))
        return WalkResult::interrupt();
    return WalkResult::advance();
  };
  return program->walk(visit).wasInterrupted();
}
