// What the reductions of loops and of vectors share.

#ifndef ASSAY_DIALECTS_ARITH_SEMANTICS_REDUCTION_H
#define ASSAY_DIALECTS_ARITH_SEMANTICS_REDUCTION_H

#include "dialects/arith/semantics/Floats.h"
#include "oracles/translate/ParallelOrder.h"

namespace assay {

/// What a reduction of no values gives.
Scalar identityOf(Translator &t, mlir::arith::AtomicRMWKind kind, Part part);

/// Whether folding values into `accumulator`, an argument of a block that
/// yields the new one as `updated`, plainly gives one result in every order.
bool isOrderFree(mlir::Value accumulator, mlir::Value updated);
/// The same for a region that combines two partial results.
bool isOrderFree(mlir::Region &combiner);

/// One step of a reduction whose steps may come in any order and grouping.
Scalars combineInAnyOrder(Translator &t, mlir::Region &combiner,
                          llvm::ArrayRef<Scalar> soFar,
                          llvm::ArrayRef<Scalar> next,
                          const IterationOrder &order);

} // namespace assay

#endif // ASSAY_DIALECTS_ARITH_SEMANTICS_REDUCTION_H
