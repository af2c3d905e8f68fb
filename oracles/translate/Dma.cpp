#include "oracles/translate/Dma.h"

#include "oracles/translate/values/Layouts.h"

#include <utility>

using namespace mlir;

namespace assay {

using core::Op;

/// Not every op's verifier counts the indices.
static bool hasIndexForEachDimension(Translator &t,
                                     const MemRefElement &element) {
  if (std::cmp_equal(element.indices.size(),
                     cast<MemRefType>(element.memref.getType()).getRank()))
    return true;
  t.invalid("it needs one index for each dimension of a memref");
  return false;
}

void touchTag(Translator &t, const MemRefElement &tag) {
  if (hasIndexForEachDimension(t, tag))
    t.view(tag.memref).requireInBounds(tag.indices);
}

void transfer(Translator &t, const Dma &dma) {
  touchTag(t, dma.tag);
  if (!hasIndexForEachDimension(t, dma.source) ||
      !hasIndexForEachDimension(t, dma.destination))
    return;
  // What a transfer keeps in its tag is not described.
  if (dma.tag.memref == dma.source.memref ||
      dma.tag.memref == dma.destination.memref)
    return t.unsupported("a DMA whose tag is its source or destination");
  View source = t.view(dma.source.memref);
  View destination = t.view(dma.destination.memref);
  if (!source.isDense() || !destination.isDense() ||
      lacksStrides(dma.tag.memref.getType()) ||
      lacksStrides(dma.source.memref.getType()) ||
      lacksStrides(dma.destination.memref.getType()))
    return t.unsupported("a DMA on a memref that is not contiguous");
  core::Pointer from = source.at(dma.source.indices);
  core::Pointer to = destination.at(dma.destination.indices);
  int64_t bytes = source.element->elementBytes();
  Scalar count = t.scalar(dma.count);
  t.require(Op::SLe, t.i64(0), count, "negative size");
  if (!dma.stride)
    return t.copyBytes(to, from, count * bytes);

  // The stride applies to the slower memory space, which has the lower number.
  auto spaceOf = [](Value memref) {
    auto space = dyn_cast_or_null<IntegerAttr>(
        cast<MemRefType>(memref.getType()).getMemorySpace());
    return space ? space.getValue().getLimitedValue() : 0;
  };
  uint64_t fromSpace = spaceOf(dma.source.memref);
  uint64_t toSpace = spaceOf(dma.destination.memref);
  if (fromSpace == toSpace)
    return t.unsupported("a strided DMA within one memory space");
  Scalar chunk = t.scalar(dma.chunk);
  Scalar stride = t.scalar(dma.stride);
  t.require(Op::SLt, t.i64(0), chunk, "a transfer's chunks are empty");
  t.require(Op::Eq, t.apply(Op::SRem, count, chunk), t.i64(0),
            "a transfer ends within a chunk");
  t.loop(t.apply(Op::SDiv, count, chunk), [&](Scalar index) {
    Scalar slow = index * stride * bytes, fast = index * chunk * bytes;
    t.copyBytes(to + (toSpace < fromSpace ? slow : fast),
                from + (toSpace < fromSpace ? fast : slow), chunk * bytes);
  });
}

} // namespace assay
