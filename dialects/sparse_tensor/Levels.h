// A sparse tensor is held as its dense values. Its entries, and the buffers
// that would store them, are worked out from those: a compressed level has the
// coordinates below which something is not zero.

#ifndef ASSAY_DIALECTS_SPARSE_TENSOR_LEVELS_H
#define ASSAY_DIALECTS_SPARSE_TENSOR_LEVELS_H

#include "oracles/translate/Translator.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensorType.h"

namespace assay {

class SparseLevels {
public:
  /// `dense` holds the values of a tensor of `type`.
  SparseLevels(Translator &t, mlir::Type type, const View &dense);

  /// The coordinates in the dimensions of the element at these in the levels.
  Scalars dimensionsOf(View::Indices levels) const;
  core::Pointer at(View::Indices levels) const {
    return dense.at(dimensionsOf(levels));
  }

  /// What a walk over the stored entries meets. Any may be null.
  struct Visitor {
    /// The coordinates of an entry, up to those of the level that stores it.
    llvm::function_ref<void(View::Indices)> onCoordinate;
    /// The entries of `level` below one of the level above are over.
    llvm::function_ref<void(unsigned level)> onSegmentEnd;
    llvm::function_ref<void(View::Indices)> onValue;
  };
  /// In the order of the levels.
  void walk(const Visitor &visitor) const;

  Translator &t;
  mlir::sparse_tensor::SparseTensorType type;
  View dense;
  Scalars sizes;

private:
  Scalar holdsAnything(View::Indices levels) const;
  void walkBelow(const Visitor &visitor, View::Indices above) const;
};

/// The inverse of an encoding's map. The one that MLIR infers is under test.
mlir::AffineMap levelsToDimensions(mlir::AffineMap toLevels);

/// `map` at `point`. A null map is the identity.
Scalars applySparseMap(Translator &t, mlir::AffineMap map, View::Indices point);

} // namespace assay

#endif // ASSAY_DIALECTS_SPARSE_TENSOR_LEVELS_H
