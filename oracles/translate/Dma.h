// What the DMA ops of all dialects do. A transfer is complete at once.

#ifndef ASSAY_ORACLES_TRANSLATE_DMA_H
#define ASSAY_ORACLES_TRANSLATE_DMA_H

#include "oracles/translate/Translator.h"

namespace assay {

struct MemRefElement {
  mlir::Value memref;
  Scalars indices;
};

struct Dma {
  MemRefElement tag, source, destination;
  mlir::Value count;
  /// Null unless it moves chunks of elements that lie a stride apart.
  mlir::Value stride, chunk;
};

void transfer(Translator &t, const Dma &dma);
/// All that waiting for a transfer does.
void touchTag(Translator &t, const MemRefElement &tag);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_DMA_H
