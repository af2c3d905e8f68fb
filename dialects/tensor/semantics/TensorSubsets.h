// The part of a tensor that a slicing op names.

#ifndef ASSAY_DIALECTS_TENSOR_SEMANTICS_TENSORSUBSETS_H
#define ASSAY_DIALECTS_TENSOR_SEMANTICS_TENSORSUBSETS_H

#include "oracles/translate/Translator.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

namespace assay {

/// The slice of `whole` that `op` names, less the unit dimensions that
/// `sliceType` lacks.
View sliceOf(Translator &t, const View &whole,
             mlir::OffsetSizeAndStrideOpInterface op,
             mlir::RankedTensorType sliceType);

} // namespace assay

#endif // ASSAY_DIALECTS_TENSOR_SEMANTICS_TENSORSUBSETS_H
