// Pieces that call functions.

#include "generators/pieces/Pieces.h"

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

ArrayRef<Piece> assay::callPieces() {
  static const Piece pieces[] = {{"call", 5, buildCalls}};
  return pieces;
}
