// The affine ops whose syntax has their operands inside their maps.

#include "dialects/affine/Dialect.h"
#include "oracles/invariants/SyntaxTable.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace assay;

static SyntaxTable::InlineMaps inlineMapsOf(Operation *op) {
  if (auto loop = dyn_cast<affine::AffineParallelOp>(op))
    return {
        {loop.getLowerBoundsMap(), 0},
        {loop.getUpperBoundsMap(), loop.getLowerBoundsMap().getNumInputs()}};
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return {{loop.getLowerBoundMap(), 0},
            {loop.getUpperBoundMap(), loop.getLowerBoundMap().getNumInputs()}};
  if (auto start = dyn_cast<affine::AffineDmaStartOp>(op))
    return {{start.getSrcMap(), start.getSrcMemRefOperandIndex() + 1},
            {start.getDstMap(), start.getDstMemRefOperandIndex() + 1},
            {start.getTagMap(), start.getTagMemRefOperandIndex() + 1}};
  if (auto wait = dyn_cast<affine::AffineDmaWaitOp>(op))
    return {{wait.getTagMap(), 1}};
  AffineMap map = cast<AffineMapAttr>(op->getAttr("map")).getValue();
  return {{map, op->getNumOperands() - map.getNumInputs()}};
}

void assay::addAffineSyntax(SyntaxTable &table) {
  for (StringRef name :
       {"load", "store", "vector_load", "vector_store", "prefetch", "dma_start",
        "dma_wait", "parallel", "for"})
    table.inlineMaps[("affine." + name).str()] = inlineMapsOf;
}
