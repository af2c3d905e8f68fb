// The preconditions of Enzyme's `remove-unnecessary-enzyme-ops`. It checks
// almost none of them itself, so what it does outside them is no fault of its.

#ifndef ASSAY_DIALECTS_ENZYME_PRECONDITIONS_H
#define ASSAY_DIALECTS_ENZYME_PRECONDITIONS_H

#include "mlir/IR/Operation.h"

namespace assay {

/// A precondition that `program` is not seen to keep, in words; else nothing.
/// Ops are recognised by name, and one without Enzyme's ops keeps them all.
llvm::StringRef findBrokenCachePrecondition(mlir::Operation *program);

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_PRECONDITIONS_H
