// Carries out a request through MLIR's SCF tiling functions.

#ifndef ASSAY_PLUGINS_TILING_TILE_H
#define ASSAY_PLUGINS_TILING_TILE_H

#include "plugins/tiling/Request.h"

namespace assay::tiling {

/// Replaces `op` by loops over its tiles, and checks the contract of each call.
/// A failure comes with an error, which starts with "broken invariant: " for a
/// breach. Ops are erased through `rewriter`; the IR is of no use on failure.
mlir::LogicalResult tile(mlir::RewriterBase &rewriter, mlir::TilingInterface op,
                         const Request &request);

} // namespace assay::tiling

#endif // ASSAY_PLUGINS_TILING_TILE_H
