// Handles that the iterations of parallel loops share. There Enzyme pairs equal
// indices and sums gradients, which is no stack or cell.

#ifndef ASSAY_DIALECTS_ENZYME_PARALLEL_H
#define ASSAY_DIALECTS_ENZYME_PARALLEL_H

#include "oracles/translate/Translator.h"

namespace assay {

/// Whether a parallel loop lies between `handle` and one of its accesses.
bool isSharedByIterations(mlir::Value handle);

/// Translates an op on such a handle, whose form has been checked. They lie in
/// blocks on which iterations do not race.
void initSharedHandle(Translator &t, mlir::Value handle, bool isCache);
void pushInParallel(Translator &t, mlir::Operation *op,
                    const TypeInfo &element);
void popInParallel(Translator &t, mlir::Operation *op, const TypeInfo &element);
void setInParallel(Translator &t, mlir::Operation *op, const TypeInfo &element);

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_PARALLEL_H
