// States what some passes assume of casts and selects.

#ifndef ASSAY_DIALECTS_ARITH_PROMISES_H
#define ASSAY_DIALECTS_ARITH_PROMISES_H

#include "mlir/IR/Builders.h"

namespace assay {

/// Assumes that `index`, or each of its lanes, is cast to `bits` and back
/// without loss.
void assumeIndexFits(mlir::ImplicitLocOpBuilder &builder, mlir::Value index,
                     unsigned bits, bool isSigned);

} // namespace assay

#endif // ASSAY_DIALECTS_ARITH_PROMISES_H
