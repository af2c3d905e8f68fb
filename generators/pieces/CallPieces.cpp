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

ArrayRef<Piece> assay::callPieces() {
  static const Piece pieces[] = {{"call", 5, buildCalls}};
  return pieces;
}
