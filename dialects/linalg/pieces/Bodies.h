// The scalar computations inside structured ops.

#ifndef ASSAY_DIALECTS_LINALG_PIECES_BODIES_H
#define ASSAY_DIALECTS_LINALG_PIECES_BODIES_H

#include "generators/builder/ProgramBuilder.h"

namespace assay {

struct TensorTraits;

/// `value` as an integer or a float of `type`. A float only becomes a float.
mlir::Value convertScalar(ProgramBuilder &b, mlir::Value value,
                          mlir::Type type);

/// A value of `type` that depends on all of `terms`, and on their order.
mlir::Value mixScalars(ProgramBuilder &b, mlir::ValueRange terms,
                       mlir::Type type);

/// The next value of an accumulator that `numLoops` loops reduce into. Over
/// several loops, the combiner is associative and commutative.
mlir::Value accumulate(ProgramBuilder &b, const TensorTraits &traits,
                       mlir::Value accumulator, mlir::Value term,
                       unsigned numLoops);

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_PIECES_BODIES_H
