// What the reductions of loops and of vectors share.

#ifndef ASSAY_DIALECTS_ARITH_SEMANTICS_REDUCTION_H
#define ASSAY_DIALECTS_ARITH_SEMANTICS_REDUCTION_H

#include "dialects/arith/semantics/Arith.h"

namespace assay {

/// What a reduction of no values gives.
Scalar identityOf(Translator &t, mlir::arith::AtomicRMWKind kind, Part part);

/// Whether folding values into `accumulator`, an argument of a block that
/// yields the new one as `updated`, plainly gives one result in every order.
bool isOrderFree(mlir::Value accumulator, mlir::Value updated);

/// Says that the source has just picked one order among several that give
/// different results, so that no difference from a target is a finding.
void leaveOrderOpen(Translator &t, const llvm::Twine &what);

} // namespace assay

#endif // ASSAY_DIALECTS_ARITH_SEMANTICS_REDUCTION_H
