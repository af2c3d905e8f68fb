// Moves a vector from or to a buffer, element by element.

#ifndef ASSAY_ORACLES_TRANSLATE_VECTORACCESS_H
#define ASSAY_ORACLES_TRANSLATE_VECTORACCESS_H

#include "oracles/translate/Lanes.h"

namespace assay {

/// One element of a buffer, which an op accesses if it `isActive`.
struct ElementAccess {
  Scalar isActive;
  Scalars indices;
  /// What the op promises of its address.
  uint64_t alignment = 1;
};

/// The elements that an op accesses, in the order of its vector's lanes.
struct VectorAccess {
  /// An element that is not active comes from `fallback`, which has the lanes
  /// of the whole vector, or those of one element.
  Scalars read(Translator &t, llvm::ArrayRef<Scalar> fallback,
               uint16_t flags = 0) const;
  void write(Translator &t, llvm::ArrayRef<Scalar> lanes) const;
  core::Pointer placeOf(const ElementAccess &element) const {
    if (checksIndices)
      view.requireInBounds(element.indices);
    core::Pointer place = view.at(element.indices);
    requireAligned(place, element.alignment);
    return place;
  }

  View view;
  /// If not, an index may pass the end of its dimension, within the block.
  bool checksIndices = true;
  std::vector<ElementAccess> elements;
};

/// The dimensions of `type` that are not those of the buffer's elements.
llvm::ArrayRef<int64_t> outerShape(mlir::VectorType type, const View &view);

/// Whether a vector is a whole number of the buffer's elements.
bool isMadeOfElements(Translator &t, mlir::VectorType type, const View &view);

uint64_t statedAlignmentOf(mlir::Operation *op);

/// An access whose elements all lie at `start`, for the caller to spread out.
/// The lowerings let an index run on into the next row, as no description
/// allows.
VectorAccess planAt(Translator &t, mlir::Operation *op, const View &view,
                    const Scalars &start, mlir::VectorType type,
                    mlir::Value mask);

/// The vector's dimensions run along the last ones of the memref.
VectorAccess planBox(Translator &t, mlir::Operation *op, mlir::Value memref,
                     const Scalars &start, mlir::VectorType type,
                     mlir::Value mask = {});

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_VECTORACCESS_H
