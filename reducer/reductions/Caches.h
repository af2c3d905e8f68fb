// Mends a program with Enzyme's caches after an edit.

#ifndef ASSAY_REDUCER_REDUCTIONS_CACHES_H
#define ASSAY_REDUCER_REDUCTIONS_CACHES_H

#include "reducer/reductions/Reduction.h"

namespace assay::reductions {

/// Gives each reverse loop or if the range or condition of its forward op, so
/// that an edit of the one is an edit of both. The draft must verify.
void restoreMirroredRanges(Draft &draft);

} // namespace assay::reductions

#endif // ASSAY_REDUCER_REDUCTIONS_CACHES_H
