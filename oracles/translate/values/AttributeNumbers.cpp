#include "oracles/translate/values/AttributeNumbers.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;

bool assay::forEachNumber(Attribute attribute,
                          llvm::function_ref<void(const APInt &, Type)> visit) {
  auto visitMember = [&](Attribute member) {
    return forEachNumber(member, visit);
  };
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    visit(integer.getValue(), integer.getType());
  } else if (auto number = dyn_cast<FloatAttr>(attribute)) {
    visit(number.getValue().bitcastToAPInt(), number.getType());
  } else if (auto array = dyn_cast<ArrayAttr>(attribute)) {
    return llvm::all_of(array, visitMember);
  } else if (auto integers = dyn_cast<DenseIntElementsAttr>(attribute)) {
    Type type = integers.getElementType();
    for (const APInt &element : integers)
      visit(element, type);
  } else if (auto floats = dyn_cast<DenseFPElementsAttr>(attribute)) {
    Type type = floats.getElementType();
    for (const APFloat &element : floats)
      visit(element.bitcastToAPInt(), type);
  } else if (auto elements = dyn_cast<ElementsAttr>(attribute)) {
    auto members = elements.tryGetValues<Attribute>();
    return members && llvm::all_of(*members, visitMember);
  } else {
    return false;
  }
  return true;
}
