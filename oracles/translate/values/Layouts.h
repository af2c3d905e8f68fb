// The layouts in memory that are modelled only in part.

#ifndef ASSAY_ORACLES_TRANSLATE_VALUES_LAYOUTS_H
#define ASSAY_ORACLES_TRANSLATE_VALUES_LAYOUTS_H

#include "oracles/translate/values/TypeInfo.h"

#include "mlir/IR/BuiltinTypes.h"

namespace assay {

/// Whether the form of `layout` shows that no two elements share a place. Their
/// places then do not matter to an access by indices, and even a buffer without
/// strides is held in row-major order.
bool isOneToOne(mlir::AffineMap layout);

/// Whether `type` is a memref whose real places are not modelled.
inline bool lacksStrides(mlir::Type type) {
  auto memref = llvm::dyn_cast<mlir::MemRefType>(type);
  return memref && !memref.getLayout().isIdentity() && !memref.isStrided();
}

/// Whether lowered code may pad or pack the parts of `element`, which a buffer
/// here does not.
bool mayBePadded(const TypeInfo &element);

/// The width that the data layout around `op` gives to `index`.
uint64_t indexWidthAt(mlir::Operation *op);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_VALUES_LAYOUTS_H
