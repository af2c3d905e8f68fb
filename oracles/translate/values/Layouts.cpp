#include "oracles/translate/values/Layouts.h"

#include "mlir/IR/Operation.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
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

bool assay::mayBePadded(const TypeInfo &element) {
  if (!llvm::isPowerOf2_64(element.parts.size()))
    return true;
  unsigned width = element.parts[0].width;
  return element.parts.size() > 1 && 8 * core::elementBytes(width) != width;
}

uint64_t assay::indexWidthAt(Operation *op) {
  while ((op = op->getParentOp()))
    for (NamedAttribute attribute : op->getDiscardableAttrs())
      if (auto layout = dyn_cast<DataLayoutSpecInterface>(attribute.getValue()))
        for (DataLayoutEntryInterface entry :
             layout.getSpecForType<IndexType>())
          if (auto width = dyn_cast<IntegerAttr>(entry.getValue()))
            return width.getValue().getLimitedValue();
  return 64;
}
