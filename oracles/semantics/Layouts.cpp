#include "oracles/semantics/Layouts.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

bool assay::isOneToOne(AffineMap layout) {
  // The expressions whose values follow from an element's place.
  llvm::SmallSetVector<AffineExpr, 8> known;
  known.insert_range(layout.getResults());
  auto revealsOperand = [&](AffineBinaryOpExpr expr) {
    auto constant = dyn_cast<AffineConstantExpr>(expr.getRHS());
    if (!constant || constant.getValue() == 0)
      return false;
    if (expr.getKind() == AffineExprKind::FloorDiv)
      return known.contains(expr.getLHS() % constant);
    return expr.getKind() == AffineExprKind::Add ||
           expr.getKind() == AffineExprKind::Mul;
  };
  for (bool grows = true; grows;) {
    grows = false;
    for (AffineExpr expr : llvm::to_vector(known))
      if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
          binary && revealsOperand(binary))
        grows |= known.insert(binary.getLHS());
  }
  return llvm::count_if(known, llvm::IsaPred<AffineDimExpr>) ==
         layout.getNumDims();
}
