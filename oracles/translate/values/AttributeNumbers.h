// The numbers that an attribute holds.

#ifndef ASSAY_ORACLES_TRANSLATE_VALUES_ATTRIBUTENUMBERS_H
#define ASSAY_ORACLES_TRANSLATE_VALUES_ATTRIBUTENUMBERS_H

#include "mlir/IR/Attributes.h"
#include "llvm/ADT/APInt.h"

namespace assay {

/// Calls `visit` with the bits and the type of each number, in row-major order.
/// A complex one counts as two. False if `attribute` holds anything else.
bool forEachNumber(
    mlir::Attribute attribute,
    llvm::function_ref<void(const llvm::APInt &, mlir::Type)> visit);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_VALUES_ATTRIBUTENUMBERS_H
