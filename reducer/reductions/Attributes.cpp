// Reductions of attributes: flags, numbers, constants and affine maps.

#include "reducer/reductions/Attributes.h"

#include "passes/ir/Surgery.h"
#include "reducer/reductions/Reduction.h"

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

/// Attributes that describe the op's own structure, and no choice of its user.
static bool isStructural(StringRef name) {
  return name.ends_with("SegmentSizes") || name.ends_with("_segments") ||
         name == "op_bundle_sizes" || name == "sym_name" ||
         name == "function_type" || name == "static_output_shape";
}

/// Lists of indices mark a dynamic entry with the least number of their type.
static bool isDynamicMark(int64_t number) {
  return number == INT64_MIN || number == INT32_MIN;
}

template <typename Element>
static void addSimplerArrays(detail::DenseArrayAttrImpl<Element> array,
                             SmallVectorImpl<Attribute> &simpler) {
  constexpr int64_t maxSize = 16;
  for (int64_t index : llvm::seq(std::min(array.size(), maxSize))) {
    if (isDynamicMark(array[index]))
      continue;
    SmallVector<Element> elements(array.asArrayRef());
    for (int64_t number : simplerNumbers(array[index])) {
      elements[index] = number;
      simpler.push_back(decltype(array)::get(array.getContext(), elements));
    }
  }
}

/// Attributes of the type of `attribute` that hold simpler numbers.
static SmallVector<Attribute> simplerValues(Attribute attribute) {
  SmallVector<Attribute> simpler;
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    const APInt &value = integer.getValue();
    bool isBit = value.getBitWidth() == 1;
    int64_t number =
        isBit ? value.getZExtValue() : value.trySExtValue().value_or(INT64_MAX);
    for (int64_t other : simplerNumbers(number))
      simpler.push_back(IntegerAttr::get(
          integer.getType(), APInt(value.getBitWidth(), other, true, true)));
  } else if (auto real = dyn_cast<FloatAttr>(attribute)) {
    for (double other : {0.0, 1.0, 2.0}) {
      if (FloatAttr::get(real.getType(), other) == real)
        break;
      simpler.push_back(FloatAttr::get(real.getType(), other));
    }
  } else if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute);
             dense && !dense.empty()) {
    Attribute first = *dense.value_begin<Attribute>();
    simpler = simplerValues(first);
    if (!dense.isSplat())
      simpler.push_back(first);
    for (Attribute &element : simpler)
      element = DenseElementsAttr::get(dense.getType(), element);
  } else if (auto wide = dyn_cast<DenseI64ArrayAttr>(attribute)) {
    addSimplerArrays(wide, simpler);
  } else if (auto narrow = dyn_cast<DenseI32ArrayAttr>(attribute)) {
    addSimplerArrays(narrow, simpler);
  }
  return simpler;
}

SmallVector<AffineExpr> reductions::simplerExpressions(AffineExpr expression) {
  SmallVector<AffineExpr> simpler;
  if (auto constant = dyn_cast<AffineConstantExpr>(expression))
    for (int64_t number : simplerNumbers(constant.getValue()))
      simpler.push_back(getAffineConstantExpr(number, expression.getContext()));
  auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
  if (!binary)
    return simpler;
  AffineExpr left = binary.getLHS(), right = binary.getRHS();
  AffineExprKind kind = binary.getKind();
  bool divides = kind != AffineExprKind::Add && kind != AffineExprKind::Mul;
  simpler.push_back(left);
  if (kind == AffineExprKind::Add)
    simpler.push_back(right);
  if (divides && kind != AffineExprKind::FloorDiv)
    simpler.push_back(left.floorDiv(right));
  for (AffineExpr other : simplerExpressions(left))
    simpler.push_back(getAffineBinaryOpExpr(kind, other, right));
  for (AffineExpr other : simplerExpressions(right))
    if (!divides || other != 0)
      simpler.push_back(getAffineBinaryOpExpr(kind, left, other));
  return simpler;
}

SmallVector<AffineMap> reductions::simplerMaps(AffineMap map) {
  SmallVector<AffineMap> simpler;
  for (unsigned index : llvm::seq(map.getNumResults())) {
    simpler.push_back(map.dropResult(index));
    SmallVector<AffineExpr> results(map.getResults());
    for (AffineExpr other : simplerExpressions(map.getResult(index))) {
      results[index] = other;
      simpler.push_back(AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                                       results, map.getContext()));
    }
  }
  return simpler;
}

/// A loop or a slice of step zero verifies, but means nothing.
static bool isZeroStep(StringRef name, Attribute value) {
  if (auto strides = dyn_cast<DenseI64ArrayAttr>(value))
    return name == "static_strides" &&
           llvm::is_contained(strides.asArrayRef(), 0);
  auto number = dyn_cast<IntegerAttr>(value);
  return name == "step" && number && number.getValue().isZero();
}

static bool isProtected(Operation *op, NamedAttribute attribute,
                        Attribute replacement) {
  return llvm::any_of(
      registered<ReductionTable>().protectedAttributes,
      [&](auto protects) { return protects(op, attribute, replacement); });
}

/// Replaces one attribute by one of its `alternatives`.
static void
replaceAttribute(Draft &draft,
                 function_ref<SmallVector<Attribute>(Attribute)> alternatives) {
  for (Operation *op : draft.ops())
    for (NamedAttribute attribute : attributesOf(op))
      if (!isStructural(attribute.getName()))
        for (Attribute other : alternatives(attribute.getValue()))
          if (!isProtected(op, attribute, other) &&
              !isZeroStep(attribute.getName(), other) && draft.take())
            return changeAttribute(op, attribute.getName(), other);
}

/// Removes an attribute, or gives a flag its default.
static void dropAttributes(Draft &draft) {
  for (NamedAttribute attribute : draft.program->getDiscardableAttrs())
    if (draft.take())
      return removeAttribute(draft.program, attribute.getName());
  for (Operation *op : draft.ops())
    for (NamedAttribute attribute : attributesOf(op))
      if (!isStructural(attribute.getName()) &&
          attribute.getName() != "value" &&
          !isProtected(op, attribute, nullptr) && draft.take())
        return removeAttribute(op, attribute.getName());
}

/// Brings a number nearer to zero, or makes all elements of a constant equal.
static void shrinkNumbers(Draft &draft) {
  replaceAttribute(draft, simplerValues);
}

/// Removes a result or a term from an affine map.
static void simplifyMaps(Draft &draft) {
  replaceAttribute(draft, [](Attribute attribute) {
    SmallVector<Attribute> simpler;
    if (auto map = dyn_cast<AffineMapAttr>(attribute))
      for (AffineMap other : simplerMaps(map.getValue()))
        simpler.push_back(AffineMapAttr::get(other));
    return simpler;
  });
}

void reductions::addAttributeReductions(ReductionTable &table) {
  table.add({"drop-attributes", Reduction::Single, 2, 10, dropAttributes});
  table.add({"shrink-numbers", Reduction::Single, 3, 30, shrinkNumbers});
  table.add({"simplify-maps", Reduction::Single, 2, 40, simplifyMaps});
}
