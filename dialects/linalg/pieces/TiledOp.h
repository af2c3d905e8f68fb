// What a generator must know of an op to ask for a legal tiling of it.

#ifndef ASSAY_DIALECTS_LINALG_PIECES_TILEDOP_H
#define ASSAY_DIALECTS_LINALG_PIECES_TILEDOP_H

#include "dialects/linalg/pieces/TensorProgram.h"

#include "mlir/IR/Operation.h"

namespace assay {

/// For a chain that stands among other code, as a tiled op does in real use.
inline TensorTraits drawTraitsToTile(Choices &choices) {
  TensorTraits traits = TensorTraits::draw(choices);
  traits.surroundings = true;
  return traits;
}

/// Which loops get a size that is not zero.
enum class LoopsToTile { Any, Parallel, Reduction };

class TiledOp {
public:
  /// `op` implements TilingInterface.
  explicit TiledOp(mlir::Operation *op);

  mlir::Operation *op;

  unsigned numLoops() const { return reduces.size(); }
  llvm::SmallVector<int64_t> reductionLoops() const;

  /// The trip count of a loop of a structured op, if it is static.
  std::optional<int64_t> extent(unsigned loop) const;

  /// Whether the op writes every element of its results.
  bool coversResults() const;

  /// Whether a tilable op computes one of the destinations.
  bool hasFusableDestination() const;

  /// A tile size or thread count for each loop: zero, one, a divisor of the
  /// extent or not, or more than it. Nearly always, one is not zero.
  llvm::SmallVector<int64_t> drawSizes(Choices &choices,
                                       LoopsToTile which) const;

private:
  llvm::SmallVector<bool> reduces;
};

/// The structured ops of a user's program that can be tiled.
llvm::SmallVector<mlir::Operation *> tilableOpsOf(mlir::ModuleOp kernel);

/// A case in the making: a chain that ends in one of the pieces `roots`. Or
/// else a copy of a `kernel` that has tilable ops, with one of those as the
/// root.
struct Chain {
  Chain(Choices &choices, mlir::MLIRContext &context,
        const TensorTraits &traits, llvm::StringRef roots,
        mlir::ModuleOp kernel = {})
      : isKernel(kernel), choices(choices), b(choices, context),
        program(b.state<TensorProgram>(traits)),
        root(kernel ? adopt(kernel) : program.buildChain(roots)) {}

  mlir::Operation *adopt(mlir::ModuleOp kernel);

  bool isKernel;
  Choices &choices;
  ProgramBuilder b;
  TensorProgram &program;
  TiledOp root;
};

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_PIECES_TILEDOP_H
