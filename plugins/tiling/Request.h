// How one op is to be tiled.

#ifndef ASSAY_PLUGINS_TILING_REQUEST_H
#define ASSAY_PLUGINS_TILING_REQUEST_H

#include "mlir/Dialect/SCF/Transforms/TileUsingInterface.h"

namespace assay::tiling {

using LoopType = mlir::scf::SCFTilingOptions::LoopType;

/// Whose producers are fused into the loops.
enum class Producers { None, Inputs, All };

struct Request {
  /// Each is empty, or has one entry a loop of the op. Zero means "not tiled".
  llvm::SmallVector<int64_t> tileSizes;
  llvm::SmallVector<int64_t> numThreads;
  /// Hide the sizes and counts that are not zero from the tiling functions.
  bool dynamicSizes = false;
  llvm::SmallVector<int64_t> interchange;
  LoopType loopType = LoopType::ForOp;

  mlir::ReductionTilingStrategy strategy =
      mlir::ReductionTilingStrategy::FullReduction;
  /// The loops whose reduction is partial.
  llvm::SmallVector<unsigned> reductionDims;

  Producers producers = Producers::None;
  /// Let the loops return the producers that have other users.
  bool yieldProducers = false;
  /// Simplify slices between the steps of producer fusion.
  bool cleanUp = false;

  /// How many consumers to fuse at most.
  unsigned consumers = 0;
  /// Name a consumer by the slices that feed it, and not by the op.
  bool consumersBySlice = false;

  /// The loops of the op that become a loop over tiles.
  llvm::SmallVector<unsigned> tiledLoops() const {
    llvm::SmallVector<unsigned> loops;
    for (auto [loop, amount] :
         llvm::enumerate(numThreads.empty() ? tileSizes : numThreads))
      if (amount != 0)
        loops.push_back(loop);
    return loops;
  }

  bool isPartial() const {
    return strategy != mlir::ReductionTilingStrategy::FullReduction;
  }
};

} // namespace assay::tiling

#endif // ASSAY_PLUGINS_TILING_REQUEST_H
