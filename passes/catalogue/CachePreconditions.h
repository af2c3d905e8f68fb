// The preconditions of Enzyme's `remove-unnecessary-enzyme-ops`. It checks
// almost none of them itself, so what it does outside them is no fault of its.

#ifndef ASSAY_PASSES_CATALOGUE_CACHEPRECONDITIONS_H
#define ASSAY_PASSES_CATALOGUE_CACHEPRECONDITIONS_H

#include "mlir/IR/Operation.h"

namespace assay {

/// A precondition that `program` is not seen to keep, in words; else nothing.
/// Ops are recognised by name, and one without Enzyme's ops keeps them all.
llvm::StringRef findBrokenCachePrecondition(mlir::Operation *program);

} // namespace assay

#endif // ASSAY_PASSES_CATALOGUE_CACHEPRECONDITIONS_H
