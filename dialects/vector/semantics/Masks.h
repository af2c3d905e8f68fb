// The vector ops that make and apply masks.

#ifndef ASSAY_DIALECTS_VECTOR_SEMANTICS_MASKS_H
#define ASSAY_DIALECTS_VECTOR_SEMANTICS_MASKS_H

#include "oracles/translate/Lanes.h"

namespace assay {

/// The mask of the vector.mask around `op`, if there is one.
std::optional<Lanes> enclosingMask(Translator &t, mlir::Operation *op);

} // namespace assay

#endif // ASSAY_DIALECTS_VECTOR_SEMANTICS_MASKS_H
