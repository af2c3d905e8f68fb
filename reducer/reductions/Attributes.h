// Simpler forms of affine expressions and maps.

#ifndef ASSAY_REDUCER_REDUCTIONS_ATTRIBUTES_H
#define ASSAY_REDUCER_REDUCTIONS_ATTRIBUTES_H

#include "mlir/IR/AffineMap.h"

namespace assay::reductions {

/// Each has a term less than `expression`, a smaller constant, or a `floordiv`
/// for another division.
llvm::SmallVector<mlir::AffineExpr>
simplerExpressions(mlir::AffineExpr expression);

/// Each has a result less than `map`, or one simpler result.
llvm::SmallVector<mlir::AffineMap> simplerMaps(mlir::AffineMap map);

} // namespace assay::reductions

#endif // ASSAY_REDUCER_REDUCTIONS_ATTRIBUTES_H
