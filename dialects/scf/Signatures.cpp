// What tells the faults of passes on parallel loops apart.

#include "dialects/scf/Dialect.h"
#include "reducer/search/Shape.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace assay;

void assay::addSCFSignatures(ShapeTable &shapes) {
  shapes.opTraits.push_back([](Operation *op, Shape &shape) {
    if (auto loop = dyn_cast<scf::ParallelOp>(op);
        loop && !llvm::all_of(getAsOpFoldResult(loop.getStep()), isOneInteger))
      shape.insert("stepped loop");
  });
}
