// A memref's descriptor in memory, as lowered code passes that of an unranked
// one: the allocated and the aligned pointer, the offset, the sizes and the
// strides, each of 64 bits.

#ifndef ASSAY_ORACLES_TRANSLATE_VALUES_DESCRIPTOR_H
#define ASSAY_ORACLES_TRANSLATE_VALUES_DESCRIPTOR_H

#include "oracles/translate/values/View.h"

namespace assay {

/// An unranked view.
View readDescriptor(core::Pointer descriptor, Scalar rank,
                    const TypeInfo &element);

/// A new heap block that describes `view`, which has `rank` real dimensions.
core::Pointer writeDescriptor(const View &view, Scalar rank);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_VALUES_DESCRIPTOR_H
