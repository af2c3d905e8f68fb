#include "reducer/reductions/Function.h"

#include "passes/ir/Surgery.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

SmallVector<Function> reductions::functionsOf(const Draft &draft) {
  SmallVector<Function> functions;
  draft.program->walk<WalkOrder::PreOrder>([&](Operation *op) {
    Function function = Function::from(op);
    if (!function)
      return WalkResult::advance();
    functions.push_back(function);
    return WalkResult::skip();
  });
  return functions;
}

Value reductions::standIn(Draft &draft, Type type, Operation *user) {
  Function function = Function::around(user);
  if (!function)
    return nullptr;
  if (!draft.isReferenced(function.op))
    return function.addArgument(type);
  auto builder = OpBuilder::atBlockBegin(&function.entry());
  return makeConstant(builder, type, 1);
}

void reductions::appendReturn(Function function, Block *block,
                              ValueRange values) {
  OperationState state(
      function.op->getLoc(),
      (function.op->getName().getDialectNamespace() + ".return").str());
  state.addOperands(values);
  OpBuilder::atBlockEnd(block).create(state);
}
