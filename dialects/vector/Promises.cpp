// States what some passes assume of masks and transfers.

#include "dialects/arith/Promises.h"
#include "dialects/vector/Dialect.h"
#include "oracles/judge/Promises.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace assay;

static std::string promiseNarrowIndices(ModuleOp program, const Liberties &) {
  std::string words;
  program.walk([&](Operation *op) {
    if (!isa<vector::CreateMaskOp, vector::TransferReadOp,
             vector::TransferWriteOp>(op))
      return;
    // A vector.mask holds one op alone.
    Operation *parent = op->getParentOp();
    ImplicitLocOpBuilder builder(op->getLoc(),
                                 isa<vector::MaskOp>(parent) ? parent : op);
    for (Value operand : op->getOperands())
      if (operand.getType().isIndex())
        assumeIndexFits(builder, operand, 32, /*isSigned=*/true);
    words = "vector indices fit in 32 bits";
  });
  return words;
}

void assay::addVectorPromises(PromiseTable &table) {
  table.promises.push_back({[](const Liberties &liberties) {
                              return liberties.assumesNarrowIndices;
                            },
                            promiseNarrowIndices});
}
