// Promises about one value: attributes such as `nonnull` and `range`, and
// assumptions.

#ifndef ASSAY_DIALECTS_LLVM_PROMISES_VALUES_H
#define ASSAY_DIALECTS_LLVM_PROMISES_VALUES_H

#include "oracles/translate/Translator.h"

namespace assay::promises {

/// Makes the parts of a value poison where they break `attributes`, or the run
/// undefined.
void applyValueAttributes(Translator &t, mlir::DictionaryAttr attributes,
                          const TypeInfo &type,
                          llvm::MutableArrayRef<Scalar> parts);

/// Undefined unless `pointer` has that many live bytes behind it.
void requireDereferenceable(Translator &t, core::Pointer pointer, Scalar bytes,
                            bool mayBeNull = false);

/// `llvm.intr.assume`.
void addAssumptions(SemanticsTable &table);

} // namespace assay::promises

#endif // ASSAY_DIALECTS_LLVM_PROMISES_VALUES_H
