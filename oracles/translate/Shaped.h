// What the ops on tensors, and those on either tensors or memrefs, share.

#ifndef ASSAY_ORACLES_TRANSLATE_SHAPED_H
#define ASSAY_ORACLES_TRANSLATE_SHAPED_H

#include "oracles/translate/Translator.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

namespace assay {

/// A tensor of `type` whose elements are unspecified, or zero if it is sparse.
View newTensor(Translator &t, mlir::Type type, View::Indices sizes);

/// Whether all numbers among the parts of `element` are zero, of either sign.
Scalar isZeroElement(Translator &t, const TypeInfo &element,
                     llvm::ArrayRef<Scalar> parts);

/// A sparse tensor means its values, so it cannot tell a zero that is stored
/// from one that is not. Code that walks its entries may. Call this where such
/// an element is stored.
void noteSparseEntry(Translator &t, const TypeInfo &element,
                     llvm::ArrayRef<Scalar> parts);

/// The elements of the dense `view` under other sizes, which must give the
/// same number of elements.
View withSizes(const View &view, View::Indices sizes);

/// The dense `view` as a buffer of `type`, which may have or lack a rank.
View withRankOf(Translator &t, const View &view, mlir::Type type);

/// A tensor of `type` that holds `parts`, one after another along `dim`.
View concatenate(Translator &t, mlir::Type type, llvm::ArrayRef<View> parts,
                 uint64_t dim);

/// Undefined if a size is negative or if the product overflows.
Scalar productOfSizes(core::Emitter &e, View::Indices sizes);

/// The access flags of a read of `tensor`. In the source of a comparison, to
/// read a shared output of a parallel loop where another thread writes is a
/// race. Elsewhere it shows the order of the threads.
uint16_t readFlagsOf(Translator &t, mlir::Value tensor);

/// The sizes that the buffer `shape` lists, and ones up to `rank`.
Scalars sizesIn(Translator &t, const View &shape, unsigned rank);

/// The slice of `whole` that `op` names.
View sliceOf(Translator &t, const View &whole,
             mlir::OffsetSizeAndStrideOpInterface op);
/// The same, less the unit dimensions that `sliceType` lacks.
View sliceOf(Translator &t, const View &whole,
             mlir::OffsetSizeAndStrideOpInterface op,
             mlir::RankedTensorType sliceType);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_SHAPED_H
