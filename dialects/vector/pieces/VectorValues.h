// Computes vectors and their scalars backwards: an op asks for operands of the
// types that it needs, and gets values in scope or the results of further ops.
// So any producer meets any consumer, which is where folders err.

#ifndef ASSAY_DIALECTS_VECTOR_PIECES_VECTORVALUES_H
#define ASSAY_DIALECTS_VECTOR_PIECES_VECTORVALUES_H

#include "generators/builder/Dimensions.h"

namespace assay {

/// The state of the pieces that give a vector or a scalar.
class VectorValues {
public:
  /// Most values are made of `element`, which is drawn if it is null.
  explicit VectorValues(ProgramBuilder &b, mlir::Type element = nullptr);

  ProgramBuilder &b;
  Choices &choices;
  const mlir::Type element;
  /// The pieces that give operands, and those that `compute` starts with.
  Pieces producers, last;

  mlir::Type subjectOf(const Request &request) {
    return request.type ? request.type : drawType();
  }
  /// A piece that computes a value of any type from a few ops.
  bool compute();

  mlir::Value get(mlir::Type type);
  mlir::Value get(llvm::ArrayRef<int64_t> sizes, mlir::Type lane) {
    return get(mlir::VectorType::get(sizes, lane));
  }
  mlir::Value mask(llvm::ArrayRef<int64_t> sizes) {
    return get(sizes, b.ops.getI1Type());
  }

  /// The result of a maskable op, now and then under a mask.
  mlir::Value perhapsMasked(mlir::Operation *op);

  int64_t drawSize();
  Sizes drawSizes(unsigned rank);

private:
  mlir::Type drawType();

  mlir::Value makeMask(mlir::VectorType type);

  unsigned unitPercent, maskPercent;
  /// How many ops the running `get` may still add, and how deep it is.
  unsigned budget = 0, depth = 0;
};

/// A whole program whose results come from the pieces `names`, if any.
void vectorsEndingIn(ProgramBuilder &b, llvm::StringRef names);

} // namespace assay

#endif // ASSAY_DIALECTS_VECTOR_PIECES_VECTORVALUES_H
