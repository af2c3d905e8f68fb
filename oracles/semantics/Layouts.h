// Memref layouts that have no strides, such as tiled ones. Where such a layout
// gives each element a place of its own, the places do not matter to an access
// by indices, and the buffer is held in row-major order.

#ifndef ASSAY_ORACLES_SEMANTICS_LAYOUTS_H
#define ASSAY_ORACLES_SEMANTICS_LAYOUTS_H

#include "mlir/IR/BuiltinTypes.h"

namespace assay {

/// Whether the form of `layout` shows that no two elements share a place.
bool isOneToOne(mlir::AffineMap layout);

/// Whether `type` is a memref whose real places are not modelled.
inline bool lacksStrides(mlir::Type type) {
  auto memref = llvm::dyn_cast<mlir::MemRefType>(type);
  return memref && !memref.getLayout().isIdentity() && !memref.isStrided();
}

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_LAYOUTS_H
