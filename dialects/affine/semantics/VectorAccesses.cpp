// affine.vector_load and affine.vector_store.

#include "dialects/affine/Dialect.h"
#include "oracles/translate/AffineEvaluator.h"
#include "oracles/translate/VectorAccess.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace assay;

void assay::addAffineVectorAccesses(SemanticsTable &table) {
  addLaneOp<affine::AffineVectorLoadOp>(
      table, [](Translator &t, affine::AffineVectorLoadOp op) {
        t.bind(op, planBox(t, op, op.getMemRef(),
                           applyMap(t, op.getMap(), op.getIndices()),
                           op.getVectorType())
                       .read(t, {}));
      });
  addLaneOp<affine::AffineVectorStoreOp>(
      table, [](Translator &t, affine::AffineVectorStoreOp op) {
        planBox(t, op, op.getMemRef(),
                applyMap(t, op.getMap(), op.getIndices()), op.getVectorType())
            .write(t, t.parts(op.getValue()));
      });
}
