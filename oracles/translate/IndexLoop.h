// Loops over a range of index values, as affine.for and the parallel loops do.

#ifndef ASSAY_ORACLES_TRANSLATE_INDEXLOOP_H
#define ASSAY_ORACLES_TRANSLATE_INDEXLOOP_H

#include "oracles/translate/Translator.h"

namespace assay {

/// From `lower`, by `step`, while below `upper` as signed numbers.
struct IndexRange {
  core::Scalar lower, upper, step;
};

/// Runs `body` for each point of the ranges, in row-major order. A step that
/// is not positive is undefined. If an increment overflows, the input says
/// nothing.
void loopOverRanges(
    core::Emitter &e, llvm::ArrayRef<IndexRange> ranges,
    llvm::function_ref<void(llvm::ArrayRef<core::Scalar>)> body);

/// The step of a loop. A pass that multiplies it may make it wrap, and then the
/// loop's increment overflows.
core::Scalar stepOf(Translator &t, mlir::Value step);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_INDEXLOOP_H
