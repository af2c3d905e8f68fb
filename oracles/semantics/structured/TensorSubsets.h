// The part of a tensor that a slicing op names.

#ifndef ASSAY_ORACLES_SEMANTICS_STRUCTURED_TENSORSUBSETS_H
#define ASSAY_ORACLES_SEMANTICS_STRUCTURED_TENSORSUBSETS_H

#include "oracles/semantics/Translator.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

namespace assay {

/// The slice of `whole` that `op` names, less the unit dimensions that
/// `sliceType` lacks.
View sliceOf(Translator &t, const View &whole,
             mlir::OffsetSizeAndStrideOpInterface op,
             mlir::RankedTensorType sliceType);

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_STRUCTURED_TENSORSUBSETS_H
