// What the generators of tensors, memrefs, vectors and arrays all do with
// dimensions: order them, group them and index them.

#ifndef ASSAY_GENERATORS_BUILDER_DIMENSIONS_H
#define ASSAY_GENERATORS_BUILDER_DIMENSIONS_H

#include "generators/builder/ProgramBuilder.h"

#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace assay {

/// The sizes of a vector type. A scalar has none.
Sizes lanesOf(mlir::Type type);

/// 0 to `count` - 1, in any order.
llvm::SmallVector<int64_t> drawPermutation(Choices &choices, unsigned count);

/// The same `percent` times in a hundred, and otherwise in order.
llvm::SmallVector<int64_t> drawOrder(Choices &choices, unsigned count,
                                     unsigned percent);

/// `count` different positions below `rank`, in order.
llvm::SmallVector<int64_t> drawPositions(Choices &choices, unsigned rank,
                                         unsigned count);

/// A divisor of `size`: `wish`, or the next that is less.
int64_t factorNear(int64_t size, int64_t wish);

/// Groups `rank` dimensions so that `first` and the next one become one.
llvm::SmallVector<mlir::ReassociationIndices> joiningAt(unsigned rank,
                                                        int64_t first);

/// Constants for the element at a row-major `position`.
llvm::SmallVector<mlir::Value> indicesOfElement(ProgramBuilder &b,
                                                llvm::ArrayRef<int64_t> sizes,
                                                int64_t position);

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_DIMENSIONS_H
