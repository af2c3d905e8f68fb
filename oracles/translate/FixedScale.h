// Scalable vectors get their meaning from a copy of the program in which vscale
// is one number.

#ifndef ASSAY_ORACLES_TRANSLATE_FIXEDSCALE_H
#define ASSAY_ORACLES_TRANSLATE_FIXEDSCALE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

struct ScaleTable {
  /// For each op that gives vscale, the op of the constant that replaces it.
  llvm::StringMap<llvm::StringRef> readers;
  /// Each scales the attributes of an op that count lanes in units of vscale.
  llvm::StringMap<void (*)(mlir::Operation *, unsigned vscale)> attributes;
};

/// `sizes`, of which those along the scalable dimensions of `type` are scaled.
llvm::SmallVector<int64_t> scaledSizes(llvm::ArrayRef<int64_t> sizes,
                                       mlir::VectorType type, unsigned vscale);

/// Scales the position at which `op` inserts or extracts `piece`.
template <typename OpT>
void scalePosition(OpT op, mlir::Value piece, unsigned vscale) {
  if (llvm::cast<mlir::VectorType>(piece.getType()).isScalable())
    op.setPos(op.getPos() * vscale);
}

/// Whether `module` asks for vscale, or has a value with a scalable vector.
bool dependsOnScale(mlir::ModuleOp module);

/// A copy whose vectors all have a fixed size. It is fit for translation only:
/// it need not verify.
mlir::OwningOpRef<mlir::ModuleOp> withFixedScale(mlir::ModuleOp module,
                                                 unsigned vscale);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_FIXEDSCALE_H
