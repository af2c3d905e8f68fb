// Scalable vectors get their meaning from a copy of the program in which vscale
// is one number.

#ifndef ASSAY_ORACLES_TRANSLATE_FIXEDSCALE_H
#define ASSAY_ORACLES_TRANSLATE_FIXEDSCALE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace assay {

/// Whether `module` asks for vscale, or has a value with a scalable vector.
bool dependsOnScale(mlir::ModuleOp module);

/// A copy whose vectors all have a fixed size. It is fit for translation only:
/// it need not verify.
mlir::OwningOpRef<mlir::ModuleOp> withFixedScale(mlir::ModuleOp module,
                                                 unsigned vscale);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_FIXEDSCALE_H
