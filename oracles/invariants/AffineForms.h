// Compares affine maps by their values at some points. Parsers simplify each
// expression, and number the inputs of a map anew where it is written inline.

#ifndef ASSAY_ORACLES_INVARIANTS_AFFINEFORMS_H
#define ASSAY_ORACLES_INVARIANTS_AFFINEFORMS_H

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Operation.h"

namespace assay {

/// Whether the two are affine maps, or integer sets, that agree.
bool areAffineAlike(mlir::Attribute left, mlir::Attribute right);

/// Whether the syntax of `op` has its operands inside its maps.
bool hasInlineMaps(mlir::Operation *op);

/// Whether two such ops compute the same from the values that `pairs` pairs.
bool haveInlineMapsAlike(mlir::Operation *left, mlir::Operation *right,
                         const mlir::IRMapping &pairs);

} // namespace assay

#endif // ASSAY_ORACLES_INVARIANTS_AFFINEFORMS_H
