#include "dialects/tosa/pieces/TosaGraph.h"

#include "generators/builder/Literals.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace assay;
using namespace mlir;

TosaGraph::TosaGraph(ProgramBuilder &b, const TosaTraits &traits)
    : b(b), choices(b.choices), traits(traits) {
  b.context()->loadDialect<tosa::TosaDialect>();
  b.policy.makeRoomForShapes();
  usualElement = typeNamed(choices.pickWord(traits.elements));
  usualSizes = drawSizes(choices.pick({2, 1, 2, 3, 4, 4, 1, 0}));
}

Type TosaGraph::typeNamed(StringRef name) const {
  return parseType(name, b.context());
}

Sizes TosaGraph::drawSizes(unsigned rank) {
  Sizes sizes(rank);
  for (int64_t &size : sizes)
    size = rank > 2 ? choices.pick({2, 1, 1, 2, 3}) : choices.between(1, 4);
  return sizes;
}

Value TosaGraph::subjectOf(const Request &request) {
  if (request.operand)
    return request.operand;
  Value found = b.find([&](Value value) { return known.contains(value); });
  return found && !choices.chance(8) ? found : fresh(usualElement, usualSizes);
}

Value TosaGraph::suited(Value tensor, StringRef elements, int rank) {
  Type element = getElementTypeOrSelf(tensor);
  Sizes sizes = sizesOf(tensor);
  bool fits = elements.empty() ||
              llvm::any_of(llvm::split(elements, ' '), [&](StringRef name) {
                return typeNamed(name) == element;
              });
  bool hasRank =
      rank == anyRank ||
      (rank == someRank ? !sizes.empty() : llvm::size(sizes) == rank);
  if (fits && hasRank)
    return tensor;
  return fresh(fits ? element : typeNamed(choices.pickWord(elements)),
               hasRank ? sizes : drawSizes(rank == someRank ? 2 : rank));
}

Value TosaGraph::fresh(Type element, const Sizes &sizes) {
  auto type = RankedTensorType::get(sizes, element);
  if (!choices.chance(traits.constantPercent)) {
    Sizes shape = sizes;
    for (int64_t &size : shape)
      size =
          choices.chance(traits.dynamicPercent) ? ShapedType::kDynamic : size;
    return remember(b.argument(type.clone(shape)), sizes);
  }
  Type signless = element.isUnsignedInteger()
                      ? b.ops.getIntegerType(integerWidth(element))
                      : element;
  // The neutral and the absorbing elements are what folders look for.
  if (choices.chance(35)) {
    int64_t number = choices.pick({0, 1, 0, 1, -1, 2});
    return remember(constant(element, sizes, [&] { return number; }), sizes);
  }
  auto literal =
      choices.chance(30)
          ? DenseElementsAttr::get(type.clone(signless),
                                   drawLiteral(choices, signless))
          : cast<DenseElementsAttr>(drawLiteral(choices, type.clone(signless)));
  return remember(constant(literal.bitcast(element)), sizes);
}

Value TosaGraph::operand(Type element, const Sizes &sizes) {
  Value found = b.find([&](Value value) {
    return known.contains(value) && getElementTypeOrSelf(value) == element &&
           sizesOf(value) == sizes;
  });
  return found && choices.chance(35) ? found : fresh(element, sizes);
}

Value TosaGraph::partner(Value other, Type element) {
  Sizes sizes = sizesOf(other);
  if (choices.chance(40))
    for (int64_t &size : sizes)
      if (choices.chance(50))
        size = size == 1 ? choices.between(2, 3) : 1;
  return operand(element ? element : getElementTypeOrSelf(other), sizes);
}

Value TosaGraph::constant(DenseElementsAttr value) {
  return b.compute("tosa.const", {}, value.getType(), {{"values", value}});
}

Value TosaGraph::constant(Type element, const Sizes &sizes,
                          function_ref<int64_t()> draw) {
  auto type = RankedTensorType::get(sizes, element);
  SmallVector<Attribute> elements(type.getNumElements());
  for (Attribute &number : elements)
    if (element.isFloat())
      number = FloatAttr::get(element, static_cast<double>(draw()));
    else
      number = IntegerAttr::get(
          element, APInt(64, draw()).sextOrTrunc(integerWidth(element)));
  return constant(DenseElementsAttr::get(type, elements));
}

Value TosaGraph::zeroPoint(Type element) {
  return scalar(element, element.isInteger(8) && choices.chance(60)
                             ? choices.pick({3, -5, 127, -128, 1, 64})
                             : 0);
}

Value TosaGraph::shape(ArrayRef<int64_t> sizes) {
  return b.compute(
      "tosa.const_shape", {},
      tosa::shapeType::get(b.context(), static_cast<int>(sizes.size())),
      {{"values", b.ops.getIndexTensorAttr(sizes)}});
}

NamedAttribute TosaGraph::nanMode() {
  return {"nan_mode",
          tosa::NanPropagationModeAttr::get(
              b.context(), choices.chance(40)
                               ? tosa::NanPropagationMode::IGNORE
                               : tosa::NanPropagationMode::PROPAGATE)};
}

Value TosaGraph::emit(StringRef name, ValueRange operands, Type element,
                      const Sizes &sizes, ArrayRef<NamedAttribute> attributes,
                      unsigned numResults) {
  Operation *op = b.create(
      ("tosa." + name).str(), operands,
      SmallVector<Type>(numResults, RankedTensorType::get(sizes, element)),
      attributes);
  // A size that follows from a dynamic one stays dynamic.
  SmallVector<ShapedTypeComponents> inferred;
  auto inference = dyn_cast<InferShapedTypeOpInterface>(op);
  bool follows =
      inference && (traits.dynamicPercent > 0 || traits.vaguePercent > 0) &&
      succeeded(inference.inferReturnTypeComponents(
          b.context(), std::nullopt, op->getOperands(),
          op->getDiscardableAttrDictionary(), op->getPropertiesStorage(), {},
          inferred)) &&
      inferred[0].hasRank() && inferred[0].getDims().size() == sizes.size();
  Sizes shape = sizes;
  for (auto [dim, size] : llvm::enumerate(shape))
    if ((follows && ShapedType::isDynamic(inferred[0].getDims()[dim])) ||
        choices.chance(traits.vaguePercent))
      size = ShapedType::kDynamic;
  for (Value result : op->getResults()) {
    result.setType(RankedTensorType::get(shape, element));
    remember(result, sizes);
  }
  b.defineAll(op->getResults().drop_front());
  return op->getResult(0);
}

Value TosaGraph::emitElementwise(StringRef name, ValueRange operands,
                                 ArrayRef<NamedAttribute> attributes,
                                 Type element) {
  Sizes sizes = sizesOf(operands[0]);
  Value last;
  for (Value operand : operands) {
    // Zero points and shifts are no tensors of the graph.
    if (!known.contains(operand))
      continue;
    last = operand;
    for (auto [size, own] : llvm::zip(sizes, sizesOf(operand)))
      size = std::max(size, own);
  }
  return emit(name, operands, element ? element : getElementTypeOrSelf(last),
              sizes, attributes);
}
