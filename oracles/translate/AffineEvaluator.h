// Computes affine expressions. An input on which one overflows says nothing.

#ifndef ASSAY_ORACLES_TRANSLATE_AFFINEEVALUATOR_H
#define ASSAY_ORACLES_TRANSLATE_AFFINEEVALUATOR_H

#include "oracles/translate/Translator.h"

#include "mlir/IR/AffineMap.h"

namespace assay {

class AffineEvaluator {
public:
  /// `operands` are the dimensions, then the symbols.
  AffineEvaluator(core::Emitter &e, llvm::ArrayRef<Scalar> operands,
                  unsigned dimCount)
      : e(e), operands(operands), dimCount(dimCount) {}

  Scalar evaluate(mlir::AffineExpr expr);
  Scalars evaluate(llvm::ArrayRef<mlir::AffineExpr> exprs);

  Scalar add(Scalar a, Scalar b);
  Scalar multiply(Scalar a, Scalar b);
  Scalar modulo(Scalar a, Scalar b);

private:
  void checkDivisor(Scalar divisor);

  core::Emitter &e;
  Scalars operands;
  unsigned dimCount;
};

/// The results of `map`, which pass poison on.
Scalars applyMap(Translator &t, mlir::AffineMap map, mlir::ValueRange operands);

/// The least (Op::SMin) or the greatest (Op::SMax) of some values.
Scalar extremeOf(core::Op which, llvm::ArrayRef<Scalar> values);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_AFFINEEVALUATOR_H
