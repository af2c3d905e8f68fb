// What tells the faults of affine passes apart.

#include "dialects/affine/Dialect.h"
#include "reducer/search/Shape.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace assay;

void assay::addAffineSignatures(ShapeTable &shapes) {
  shapes.opTraits.push_back([](Operation *op, Shape &shape) {
    if (isa<memref::LoadOp, memref::StoreOp>(op) &&
        op->getParentOfType<affine::AffineForOp>())
      shape.insert("access that is not affine");
  });
}
