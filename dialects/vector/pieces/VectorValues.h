// Computes vectors and their scalars backwards: an op asks for operands of the
// types that it needs, and gets values in scope or the results of further ops.
// So any producer meets any consumer, which is where folders err.

#ifndef ASSAY_DIALECTS_VECTOR_PIECES_VECTORVALUES_H
#define ASSAY_DIALECTS_VECTOR_PIECES_VECTORVALUES_H

#include "generators/builder/ProgramBuilder.h"

namespace assay {

class VectorValues;

using Sizes = llvm::SmallVector<int64_t, 4>;

/// One way to compute a vector or a scalar.
struct VectorProducer {
  llvm::StringRef name;
  unsigned weight;
  /// Returns null, having built nothing, if it cannot give the type.
  std::function<mlir::Value(VectorValues &, mlir::Type)> build;
};

/// Producers that move lanes: broadcasts, extractions, shuffles and casts.
llvm::ArrayRef<VectorProducer> laneMovers();

/// Producers that combine lanes: arithmetic, reductions and products.
llvm::ArrayRef<VectorProducer> laneCombiners();

/// The sizes of a vector type. A scalar has none.
Sizes lanesOf(mlir::Type type);

/// It must outlive the building of the program.
class VectorValues {
public:
  /// Enables some of the producers. Most values are made of `element`.
  VectorValues(ProgramBuilder &b, mlir::Type element);
  VectorValues(const VectorValues &) = delete;

  ProgramBuilder &b;
  Choices &choices;
  const mlir::Type element;

  void enable(VectorProducer producer);

  /// A piece that computes a value of any type. If `last` names a producer, the
  /// value comes from that one.
  Piece piece(unsigned weight, llvm::StringRef last = {});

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
  mlir::Value produce(mlir::Type type);
  mlir::Value makeMask(mlir::VectorType type);

  llvm::SmallVector<VectorProducer, 0> producers;
  llvm::SmallVector<unsigned, 24> weights;
  unsigned unitPercent, maskPercent;
  /// How many ops the running `get` may still add, and how deep it is.
  unsigned budget = 0, depth = 0;
};

} // namespace assay

#endif // ASSAY_DIALECTS_VECTOR_PIECES_VECTORVALUES_H
