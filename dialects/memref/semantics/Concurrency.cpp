// The memref ops that work beside others: DMA, and what atomics mean to a
// parallel loop.

#include "dialects/arith/semantics/Reduction.h"
#include "dialects/memref/Dialect.h"
#include "oracles/translate/Dma.h"
#include "oracles/translate/ParallelOrder.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

static void translateMemRefDma(Translator &t, memref::DmaStartOp op) {
  transfer(t, {{op.getTagMemRef(), t.parts(op.getTagIndices())},
               {op.getSrcMemRef(), t.parts(op.getSrcIndices())},
               {op.getDstMemRef(), t.parts(op.getDstIndices())},
               op.getNumElements(),
               op.getStride(),
               op.getNumElementsPerStride()});
}

static std::optional<StringRef> kindOfAtomicUpdate(Operation *op) {
  arith::AtomicRMWKind kind = cast<memref::AtomicRMWOp>(op).getKind();
  return kind == arith::AtomicRMWKind::assign ? "" : stringifyEnum(kind);
}

static std::optional<StringRef> kindOfGenericUpdate(Operation *op) {
  auto update = cast<memref::GenericAtomicRMWOp>(op);
  Value updated = update.getAtomicBody().front().getTerminator()->getOperand(0);
  return isOrderFree(update.getCurrentValue(), updated)
             ? updated.getDefiningOp()->getName().getStringRef()
             : "";
}

void assay::addMemRefConcurrency(SemanticsTable &table, AtomicTable &atomics) {
  table.op<memref::DmaStartOp>(translateMemRefDma);
  table.op<memref::DmaWaitOp>([](Translator &t, memref::DmaWaitOp op) {
    touchTag(t, {op.getTagMemRef(), t.parts(op.getTagIndices())});
  });
  atomics.kinds["memref.atomic_rmw"] = kindOfAtomicUpdate;
  atomics.kinds["memref.generic_atomic_rmw"] = kindOfGenericUpdate;
}
