// What the results of MLIR's SCF tiling functions promise their callers.
//
// Each check returns the first clause that is breached, or nothing. A result
// may hold dangling pointers, so an op is looked at only once it has been found
// inside `scope`, which is any op that encloses all that the call touched.

#ifndef ASSAY_PLUGINS_TILING_CONTRACT_H
#define ASSAY_PLUGINS_TILING_CONTRACT_H

#include "mlir/Dialect/SCF/Transforms/TileUsingInterface.h"

#include <optional>
#include <string>

namespace assay::tiling {

using Breach = std::optional<std::string>;

/// `untiled` has been tiled, and is not yet replaced.
Breach checkContract(mlir::Operation *scope, mlir::Operation *untiled,
                     mlir::ReductionTilingStrategy strategy,
                     const mlir::scf::SCFTilingResult &result);

/// `untiled` has been tiled with its producers, and is not yet replaced.
Breach checkContract(mlir::Operation *scope, mlir::Operation *untiled,
                     const mlir::scf::SCFTileAndFuseResult &result);

/// `consumer` has been fused into `loops`, and is not yet erased.
Breach checkContract(mlir::Operation *scope, mlir::Operation *consumer,
                     llvm::ArrayRef<mlir::LoopLikeOpInterface> loops,
                     const mlir::scf::SCFFuseConsumerOfSliceResult &result);

} // namespace assay::tiling

#endif // ASSAY_PLUGINS_TILING_CONTRACT_H
