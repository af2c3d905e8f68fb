// The DMA ops of the affine and memref dialects. A transfer is complete at
// once.

#include "oracles/translate/AffineEvaluator.h"
#include "oracles/translate/Layouts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <utility>

using namespace mlir;

namespace assay {

using core::Op;

/// The verifiers of the affine ops do not count the indices.
static bool hasIndexForEachDimension(Translator &t, Value memref,
                                     View::Indices indices) {
  if (std::cmp_equal(indices.size(),
                     cast<MemRefType>(memref.getType()).getRank()))
    return true;
  t.invalid("it needs one index for each dimension of a memref");
  return false;
}

static void touchTag(Translator &t, Value tag, View::Indices indices) {
  if (hasIndexForEachDimension(t, tag, indices))
    t.view(tag).requireInBounds(indices);
}

template <typename OpT>
static void startTransfer(Translator &t, OpT op, View::Indices sourceIndices,
                          View::Indices destinationIndices) {
  if (!hasIndexForEachDimension(t, op.getSrcMemRef(), sourceIndices) ||
      !hasIndexForEachDimension(t, op.getDstMemRef(), destinationIndices))
    return;
  // What a transfer keeps in its tag is not described.
  if (op.getTagMemRef() == op.getSrcMemRef() ||
      op.getTagMemRef() == op.getDstMemRef())
    return t.unsupported("a DMA whose tag is its source or destination");
  View source = t.view(op.getSrcMemRef());
  View destination = t.view(op.getDstMemRef());
  if (!source.isDense() || !destination.isDense() ||
      llvm::any_of(op->getOperandTypes(), lacksStrides))
    return t.unsupported("a DMA on a memref that is not contiguous");
  core::Pointer from = source.at(sourceIndices);
  core::Pointer to = destination.at(destinationIndices);
  int64_t bytes = source.element->elementBytes();
  Scalar count = t.scalar(op.getNumElements());
  t.require(Op::SLe, t.i64(0), count, "negative size");
  if (!op.isStrided())
    return t.copyBytes(to, from, count * bytes);

  // The stride applies to the slower memory space, which has the lower number.
  auto spaceOf = [](Value memref) {
    auto space = dyn_cast_or_null<IntegerAttr>(
        cast<MemRefType>(memref.getType()).getMemorySpace());
    return space ? space.getValue().getLimitedValue() : 0;
  };
  uint64_t fromSpace = spaceOf(op.getSrcMemRef());
  uint64_t toSpace = spaceOf(op.getDstMemRef());
  if (fromSpace == toSpace)
    return t.unsupported("a strided DMA within one memory space");
  Scalar chunk = t.scalar(op.getNumElementsPerStride());
  Scalar stride = t.scalar(op.getStride());
  t.require(Op::SLt, t.i64(0), chunk, "a transfer's chunks are empty");
  t.require(Op::Eq, t.apply(Op::SRem, count, chunk), t.i64(0),
            "a transfer ends within a chunk");
  t.loop(t.apply(Op::SDiv, count, chunk), [&](Scalar index) {
    Scalar slow = index * stride * bytes, fast = index * chunk * bytes;
    t.copyBytes(to + (toSpace < fromSpace ? slow : fast),
                from + (toSpace < fromSpace ? fast : slow), chunk * bytes);
  });
}

void addDmaSemantics(SemanticsTable &table) {
  table.op<affine::AffineDmaStartOp>([](Translator &t,
                                        affine::AffineDmaStartOp op) {
    touchTag(t, op.getTagMemRef(),
             applyMap(t, op.getTagMap(), op.getTagIndices()));
    Scalars from = applyMap(t, op.getSrcMap(), op.getSrcIndices());
    startTransfer(t, op, from, applyMap(t, op.getDstMap(), op.getDstIndices()));
  });
  table.op<memref::DmaStartOp>([](Translator &t, memref::DmaStartOp op) {
    touchTag(t, op.getTagMemRef(), t.parts(op.getTagIndices()));
    startTransfer(t, op, t.parts(op.getSrcIndices()),
                  t.parts(op.getDstIndices()));
  });
  table.op<affine::AffineDmaWaitOp>(
      [](Translator &t, affine::AffineDmaWaitOp op) {
        touchTag(t, op.getTagMemRef(),
                 applyMap(t, op.getTagMap(), op.getTagIndices()));
      });
  table.op<memref::DmaWaitOp>([](Translator &t, memref::DmaWaitOp op) {
    touchTag(t, op.getTagMemRef(), t.parts(op.getTagIndices()));
  });
}

} // namespace assay
