// The ops that a TensorProgram is made of.

#ifndef ASSAY_DIALECTS_LINALG_PIECES_PRODUCERS_H
#define ASSAY_DIALECTS_LINALG_PIECES_PRODUCERS_H

#include "dialects/linalg/pieces/TensorProgram.h"

namespace assay {

/// Structured ops that can reduce: `linalg.generic`, `reduce`, and the named
/// contractions, convolutions and poolings.
llvm::ArrayRef<TensorProducer> reducingProducers();

/// Structured ops that compute each element alone: `linalg.map`, `transpose`,
/// `broadcast`, `fill` and the elementwise ops.
llvm::ArrayRef<TensorProducer> pointwiseProducers();

/// Tilable ops that are not structured: pad, pack, unpack and softmax.
llvm::ArrayRef<TensorProducer> unstructuredProducers();

/// Slices, subviews, reshapes and concatenations.
llvm::ArrayRef<TensorProducer> viewProducers();

inline llvm::SmallVector<TensorProducer, 16> structuredProducers() {
  llvm::SmallVector<TensorProducer, 16> all(reducingProducers());
  llvm::append_range(all, pointwiseProducers());
  return all;
}

inline llvm::SmallVector<TensorProducer, 16> tilableProducers() {
  llvm::SmallVector<TensorProducer, 16> all = structuredProducers();
  llvm::append_range(all, unstructuredProducers());
  return all;
}

/// Those of the tilable producers that have one of `names`.
inline llvm::SmallVector<TensorProducer, 16>
producersNamed(llvm::ArrayRef<llvm::StringRef> names) {
  return llvm::filter_to_vector<16>(
      tilableProducers(), [&](const TensorProducer &producer) {
        return llvm::is_contained(names, producer.name);
      });
}

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_PIECES_PRODUCERS_H
