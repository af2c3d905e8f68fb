// Scalar computations for the pieces of other dialects.

#ifndef ASSAY_DIALECTS_ARITH_PIECES_ARITHMETIC_H
#define ASSAY_DIALECTS_ARITH_PIECES_ARITHMETIC_H

#include "generators/builder/Operands.h"

namespace assay {

/// An `arith.cmpi` or an `arith.cmpf`, with any predicate.
mlir::Value compareAnyhow(ProgramBuilder &b, mlir::Value left,
                          mlir::Value right);

/// A value of `type` that depends on all of `terms`, and on their order. A
/// float among them needs a float type.
mlir::Value mixScalars(ProgramBuilder &b, mlir::ValueRange terms,
                       mlir::Type type);

/// An associative and commutative op for `type`.
llvm::StringRef pickCombiner(Choices &choices, mlir::Type type);

constexpr llvm::StringLiteral arithDivisions =
    "arith.divsi arith.divui arith.remsi arith.remui arith.ceildivsi "
    "arith.ceildivui arith.floordivsi";

} // namespace assay

#endif // ASSAY_DIALECTS_ARITH_PIECES_ARITHMETIC_H
