// Pieces that call functions.

#include "generators/builder/Pieces.h"

using namespace assay;
using namespace mlir;

/// Builds a private function and calls it, perhaps again with other arguments.
static bool buildCalls(ProgramBuilder &b) {
  if (!b.canNest())
    return false;
  b.beginFunction();
  b.fillBody();
  Operation *callee = b.endFunction(b.freshName("g"), /*isPublic=*/false);
  for (int64_t count = b.choices.between(1, 2); count > 0; --count) {
    SmallVector<Value> arguments =
        b.values(callee->getRegion(0).getArgumentTypes());
    b.defineAll(b.vocabulary.call(b, callee, arguments));
  }
  return true;
}

void assay::callWith(ProgramBuilder &b, Value operand,
                     function_ref<void(Value)> fill) {
  b.beginFunction();
  fill(b.argument(operand.getType()));
  Operation *callee = b.endFunction(b.freshName("g"), /*isPublic=*/false);
  SmallVector<Value> arguments =
      b.values(TypeRange(callee->getRegion(0).getArgumentTypes()).drop_front());
  arguments.insert(arguments.begin(), operand);
  b.defineAll(b.vocabulary.call(b, callee, arguments));
}

/// A function that calls itself a few times, with one argument changed.
static bool buildRecursion(ProgramBuilder &b) {
  if (!b.canNest() || &b.vocabulary == &llvmVocabulary())
    return false;
  std::string name = b.freshName("g");
  Type depthType = b.ops.getI8Type(), wordType = b.ops.getI64Type();
  b.beginFunction();
  Value depth = b.argument(depthType);
  b.fillBody();
  Value own = b.mix(b.digest(), b.vocabulary.toWord(b, depth));
  Region &body = *b.ops.getBlock()->getParent();
  Block *deeper = b.addBlock(body), *done = b.addBlock(body, wordType);
  Value isLast =
      b.vocabulary.compare(b, Comparison::Eq, depth, b.integer(depthType, 0));
  b.vocabulary.branchIf(b, isLast, {done, {own}}, {deeper, {}});
  b.ops.setInsertionPointToEnd(deeper);
  SmallVector<Value> arguments(body.getArguments());
  arguments.front() = b.binary(IntegerOp::Sub, depth, 1);
  Value rest =
      b.compute("func.call", arguments, wordType,
                {{"callee", FlatSymbolRefAttr::get(b.context(), name)}});
  b.vocabulary.branch(b, {done, {b.mix(rest, own)}});
  b.ops.setInsertionPointToEnd(done);
  Operation *callee =
      b.endFunction(name, /*isPublic=*/false, done->getArgument(0));

  arguments =
      b.values(TypeRange(callee->getRegion(0).getArgumentTypes()).drop_front());
  arguments.insert(arguments.begin(),
                   b.choices.chance(50)
                       ? b.bounded(depthType, 4)
                       : b.integer(depthType, b.choices.below(3)));
  b.defineAll(b.vocabulary.call(b, callee, arguments));
  return true;
}

/// The calls of a function without a body must keep their order.
static bool buildExternalCall(ProgramBuilder &b) {
  Type type = b.pickIntegerType();
  Value argument = b.value(type);
  SmallVector<Type, 1> results(b.choices.below(2), type);
  Operation *callee = nullptr;
  b.atModuleLevel([&] {
    callee = b.vocabulary.function(b, b.freshName("external"), type, results,
                                   /*isPublic=*/false);
  });
  b.defineAll(b.vocabulary.call(b, callee, argument));
  return true;
}

ArrayRef<Piece> assay::callPieces() {
  static const Piece pieces[] = {{"call", 6, buildCalls},
                                 {"recursion", 2, buildRecursion},
                                 {"external-call", 2, buildExternalCall}};
  return pieces;
}
