#include "oracles/translate/VectorAccess.h"

#include "oracles/translate/values/Layouts.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay;

Scalars VectorAccess::read(Translator &t, ArrayRef<Scalar> fallback,
                           uint16_t flags) const {
  size_t count = view.element->parts.size();
  Scalars lanes;
  for (const ElementAccess &element : elements) {
    auto load = [&] {
      return loadParts(placeOf(element), *view.element, flags);
    };
    if (t.knownInt(element.isActive).value_or(0)) {
      lanes.append(load());
      continue;
    }
    Scalars value =
        t.copy(fallback.slice(lanes.size() % fallback.size(), count));
    t.ifThen(element.isActive, [&] { t.assign(value, load()); });
    lanes.append(value);
  }
  return lanes;
}

void VectorAccess::write(Translator &t, ArrayRef<Scalar> lanes) const {
  size_t count = view.element->parts.size();
  for (const ElementAccess &element : elements) {
    t.ifThen(element.isActive,
             [&] { storeParts(placeOf(element), lanes.take_front(count)); });
    lanes = lanes.drop_front(count);
  }
}

ArrayRef<int64_t> assay::outerShape(VectorType type, const View &view) {
  auto element = dyn_cast<VectorType>(view.element->type);
  return type.getShape().drop_back(
      element ? std::min(element.getRank(), type.getRank()) : 0);
}

bool assay::isMadeOfElements(Translator &t, VectorType type, const View &view) {
  if (getElementTypeOrSelf(view.element->type) == type.getElementType() &&
      ShapedType::getNumElements(outerShape(type, view)) *
              view.element->parts.size() ==
          t.info(type).parts.size())
    return true;
  t.unsupported("a vector access that reinterprets the buffer's elements");
  return false;
}

uint64_t assay::statedAlignmentOf(Operation *op) {
  auto alignment = op->getAttrOfType<IntegerAttr>("alignment");
  return alignment ? llvm::bit_floor(alignment.getValue().getLimitedValue())
                   : 1;
}

VectorAccess assay::planAt(Translator &t, Operation *op, const View &view,
                           const Scalars &start, VectorType type, Value mask) {
  VectorAccess access{view, t.module.isStrict()};
  if (llvm::any_of(op->getOperandTypes(), lacksStrides))
    t.unsupported("a vector access to a layout without strides");
  if (!isMadeOfElements(t, type, view))
    return access;
  // Nothing says whether a start that is not accessed must be aligned.
  if (mask && t.module.isStrict())
    requireAligned(view.at(start), statedAlignmentOf(op));
  access.elements.assign(ShapedType::getNumElements(outerShape(type, view)),
                         {t.boolean(true), start});
  if (mask)
    for (auto [element, isSet] : llvm::zip(access.elements, t.parts(mask)))
      element.isActive = isSet;
  return access;
}

VectorAccess assay::planBox(Translator &t, Operation *op, Value memref,
                            const Scalars &start, VectorType type, Value mask) {
  VectorAccess access = planAt(t, op, t.view(memref), start, type, mask);
  ArrayRef<int64_t> shape = outerShape(type, access.view);
  if (ShapedType::getNumElements(
          shape.drop_back(std::min(shape.size(), start.size()))) != 1)
    t.unsupported("a vector with more dimensions than its memref");
  if (t.module.failure)
    return access;
  auto element = access.elements.begin();
  element->alignment = statedAlignmentOf(op);
  forEachLane(shape, [&](LanePosition position) {
    for (auto [index, step] :
         llvm::zip(llvm::reverse(element++->indices), llvm::reverse(position)))
      index = index + step;
  });
  return access;
}
