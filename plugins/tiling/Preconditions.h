// The checks that MLIR's SCF tiling functions leave to their caller. A wrong
// result of a call that fails one of them would not be MLIR's fault.

#ifndef ASSAY_PLUGINS_TILING_PRECONDITIONS_H
#define ASSAY_PLUGINS_TILING_PRECONDITIONS_H

#include "plugins/tiling/Request.h"

namespace assay::tiling {

/// Fails, with an error on `op`, if the request is the caller's fault.
mlir::LogicalResult checkPreconditions(mlir::TilingInterface op,
                                       const Request &request);

/// Whether the tiles of `consumer` compute each element of each result of
/// `producer` exactly once, so that the loops can return those results.
bool computesOnce(mlir::TilingInterface consumer, const Request &request,
                  mlir::Operation *producer);

/// Whether tiles along `loops` write each element of each result of `op`
/// exactly once, so that a consumer may read a tile as soon as it is written.
bool writesOnce(mlir::TilingInterface op, llvm::ArrayRef<unsigned> loops);

/// The loops of the consumer that are tiled if `operand` arrives in tiles along
/// its `dimensions`. It is empty for ops that are not structured.
llvm::SmallVector<unsigned> loopsAlong(mlir::OpOperand &operand,
                                       llvm::ArrayRef<unsigned> dimensions);

} // namespace assay::tiling

#endif // ASSAY_PLUGINS_TILING_PRECONDITIONS_H
