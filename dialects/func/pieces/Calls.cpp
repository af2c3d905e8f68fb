// Pieces that call functions, and programs of functions that are alike.

#include "dialects/func/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Regions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace assay;
using namespace mlir;

/// Builds a private function and calls it, perhaps again with other arguments.
static bool buildCalls(ProgramBuilder &b) {
  if (!b.canNest() || b.hidesSymbols)
    return false;
  Operation *callee =
      buildCallee(b, {}, [&](ValueRange) { return b.fillBody({}); });
  for (int64_t count = b.choices.between(1, 2); count > 0; --count)
    callWith(b, callee, {});
  return true;
}

/// A function that calls itself a few times, with one argument changed.
static bool buildRecursion(ProgramBuilder &b) {
  if (!b.canNest() || b.hidesSymbols)
    return false;
  std::string name = b.freshName("g");
  Type depthType = b.ops.getI8Type(), wordType = b.ops.getI64Type();
  b.beginFunction();
  Value depth = b.argument(depthType);
  b.fillBody();
  Value own = b.mix(b.digest(), b.toWord(depth));
  Region &body = *b.ops.getBlock()->getParent();
  Block *deeper = b.addBlock(body), *done = b.addBlock(body, wordType);
  Value isLast =
      b.vocabulary->compare(Comparison::Eq, depth, b.integer(depthType, 0));
  b.vocabulary->branchIf(isLast, {done, {own}}, {deeper, {}});
  b.ops.setInsertionPointToEnd(deeper);
  SmallVector<Value> arguments(body.getArguments());
  arguments.front() = b.binary(IntegerOp::Sub, depth, 1);
  // The function does not exist yet, so a declaration stands in for it.
  OwningOpRef<Operation *> self = b.vocabulary->function(
      name, body.getArgumentTypes(), wordType, /*isPublic=*/false);
  Value rest = b.vocabulary->call(*self, arguments)[0];
  self = nullptr;
  b.vocabulary->branch({done, {b.mix(rest, own)}});
  b.ops.setInsertionPointToEnd(done);
  Operation *callee =
      b.endFunction(name, /*isPublic=*/false, done->getArgument(0));

  callWith(b, callee,
           b.choices.chance(50) ? b.bounded(depthType, 4)
                                : b.integer(depthType, b.choices.below(3)));
  return true;
}

/// The calls of a function without a body must keep their order.
static bool buildExternalCall(ProgramBuilder &b) {
  if (b.hidesSymbols)
    return false;
  Type type = b.pickIntegerType();
  SmallVector<Type, 1> results(b.choices.below(2), type);
  Value argument = b.value(type);
  callWith(b, declareExternal(b, type, results), argument);
  return true;
}

/// Swaps the operands of one op of `function`, if one has two of a type.
static void alterSlightly(Choices &choices, Operation *function) {
  SmallVector<Operation *> candidates;
  function->walk([&](Operation *op) {
    if (isa<arith::ArithDialect>(op->getDialect()) &&
        op->getNumOperands() == 2 && llvm::all_equal(op->getOperandTypes()))
      candidates.push_back(op);
  });
  if (candidates.empty())
    return;
  Operation *op = choices.pick(candidates);
  op->setOperands({op->getOperand(1), op->getOperand(0)});
}

/// Functions that are equal or nearly so, some of them unused.
static void twinFunctions(ProgramBuilder &b) {
  b.drawTypes();
  b.enableSome("arith");
  b.enable("calls", 500);
  auto entry = cast<func::FuncOp>(b.fillEntry(4, 12));

  SymbolTable symbols(b.module());
  for (func::CallOp call : entry.getOps<func::CallOp>()) {
    if (b.choices.chance(30))
      continue;
    auto twin = symbols.lookup<func::FuncOp>(call.getCallee()).clone();
    twin.setName(b.freshName("twin"));
    if (b.choices.chance(40))
      alterSlightly(b.choices, twin);
    if (!twin.isDeclaration() && b.choices.chance(25))
      twin.setPublic();
    symbols.insert(twin);
    call.setCallee(twin.getName());
  }
}

void assay::addCallPieces(GeneratorTable &table) {
  table.addPieces("calls", {{"call", 6, buildCalls},
                            {"recursion", 2, buildRecursion},
                            {"external", 2, buildExternalCall}});
  table.addKind("twin-functions", twinFunctions);
}
