#include "oracles/translate/AffineEvaluator.h"

using namespace mlir;

namespace assay {

using core::Op;

static constexpr const char *affineOverflow = "an affine expression overflows";

Scalar AffineEvaluator::add(Scalar a, Scalar b) {
  if (e.knownInt(a) != 0 && e.knownInt(b) != 0)
    e.overflowIf(e.apply(Op::SAddOverflows, a, b), affineOverflow);
  return a + b;
}

Scalar AffineEvaluator::multiply(Scalar a, Scalar b) {
  if (e.knownInt(a) != 1 && e.knownInt(b) != 1)
    e.overflowIf(e.apply(Op::SMulOverflows, a, b), affineOverflow);
  return a * b;
}

Scalar AffineEvaluator::modulo(Scalar a, Scalar b) {
  Scalar remainder = e.apply(Op::SRem, a, b);
  return e.select(e.isNegative(remainder), remainder + b, remainder);
}

void AffineEvaluator::checkDivisor(Scalar divisor) {
  e.overflowIf(e.isNegative(divisor), "an affine divisor is negative");
  e.require(Op::SLt, e.i64(0), divisor, "division by zero");
}

Scalar AffineEvaluator::evaluate(AffineExpr expr) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return e.i64(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[dimCount + symbol.getPosition()];

  auto binary = cast<AffineBinaryOpExpr>(expr);
  Scalar a = evaluate(binary.getLHS()), b = evaluate(binary.getRHS());
  if (expr.getKind() == AffineExprKind::Add)
    return add(a, b);
  if (expr.getKind() == AffineExprKind::Mul)
    return multiply(a, b);
  checkDivisor(b);
  if (expr.getKind() == AffineExprKind::Mod)
    return modulo(a, b);
  if (expr.getKind() == AffineExprKind::FloorDiv)
    return e.floorDiv(a, b);
  return e.ceilDiv(a, b);
}

Scalars AffineEvaluator::evaluate(ArrayRef<AffineExpr> exprs) {
  Scalars results;
  for (AffineExpr expr : exprs)
    results.push_back(evaluate(expr));
  return results;
}

Scalars applyMap(Translator &t, AffineMap map, ValueRange operands) {
  return AffineEvaluator(t, t.parts(operands), map.getNumDims())
      .evaluate(map.getResults());
}

Scalar extremeOf(Op which, ArrayRef<Scalar> values) {
  Scalar extreme = values.front();
  for (Scalar value : values.drop_front())
    extreme = value.emitter->apply(which, extreme, value);
  return extreme;
}

} // namespace assay
