// Producers of the structured ops whose bodies follow from their names.

#ifndef ASSAY_DIALECTS_LINALG_PIECES_NAMEDOPS_H
#define ASSAY_DIALECTS_LINALG_PIECES_NAMEDOPS_H

#include "dialects/linalg/pieces/TensorProgram.h"

namespace assay {

mlir::Value produceFill(TensorProgram &p, const WantedResult &wanted);
/// `linalg.add`, `copy` and their like.
mlir::Value produceNamedPointwise(TensorProgram &p, const WantedResult &wanted);
mlir::Value produceElementwise(TensorProgram &p, const WantedResult &wanted);
mlir::Value produceContract(TensorProgram &p, const WantedResult &wanted);
mlir::Value produceMatmul(TensorProgram &p, const WantedResult &wanted);
/// Any contraction but `linalg.contract`.
mlir::Value produceContraction(TensorProgram &p, const WantedResult &wanted);
/// Any convolution or pooling.
mlir::Value produceWindowed(TensorProgram &p, const WantedResult &wanted);
/// A two-dimensional convolution without groups.
mlir::Value produceConvolution(TensorProgram &p, const WantedResult &wanted);

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_PIECES_NAMEDOPS_H
