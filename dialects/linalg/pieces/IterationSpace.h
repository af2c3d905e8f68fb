// The loops of a structured op, and the forms that its subscripts may take.

#ifndef ASSAY_DIALECTS_LINALG_PIECES_ITERATIONSPACE_H
#define ASSAY_DIALECTS_LINALG_PIECES_ITERATIONSPACE_H

#include "dialects/linalg/pieces/TensorProgram.h"

#include "mlir/Dialect/Utils/StructuredOpsUtils.h"

namespace assay {

/// For TensorTraits.
unsigned drawInputForm(Choices &choices);
unsigned drawOutputForm(Choices &choices);

struct IterationSpace {
  Extents loops;
  llvm::SmallVector<mlir::utils::IteratorType> iterators;
  /// Each element of a result is reached from one point of the parallel loops.
  mlir::AffineMap outputMap;

  /// Loops, in any order, that give a result of these extents.
  static IterationSpace draw(TensorProgram &p, llvm::ArrayRef<Extent> result,
                             unsigned numReductions, bool allowsOddOutput);

  /// The loops that `outputMap` implies for `result`, and new ones.
  static IterationSpace around(TensorProgram &p, llvm::ArrayRef<Extent> result,
                               mlir::AffineMap outputMap);

  /// Maps for about `count` inputs. Each loop is then the whole subscript of
  /// some dimension of an input or the output, as the verifier demands.
  llvm::SmallVector<mlir::AffineMap> drawInputMaps(TensorProgram &p,
                                                   unsigned count) const;

  /// The least extents of an operand that is accessed through `map`.
  Extents extentsOf(mlir::AffineMap map) const;
};

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_PIECES_ITERATIONSPACE_H
