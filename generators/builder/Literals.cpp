#include "generators/builder/Literals.h"

#include "mlir/IR/Builders.h"

#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

unsigned assay::integerWidth(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isIndex() ? IndexType::kInternalStorageBitWidth
                           : element.getIntOrFloatBitWidth();
}

Type assay::drawIntegerType(Choices &choices, MLIRContext *context) {
  if (choices.chance(15))
    return IntegerType::get(
        context, choices.pick({1, 1, 2, 3, 4, 7, 9, 24, 33, 48, 63, 65, 128}));
  return IntegerType::get(context, choices.pick({32, 32, 8, 16, 64}));
}

Type assay::drawFloatType(Choices &choices, MLIRContext *context) {
  switch (choices.weighted({5, 4, 1, 1})) {
  case 0:
    return Float32Type::get(context);
  case 1:
    return Float64Type::get(context);
  case 2:
    return Float16Type::get(context);
  default:
    return BFloat16Type::get(context);
  }
}

Type assay::drawElementType(Choices &choices, MLIRContext *context) {
  Builder b(context);
  const Type elements[] = {b.getI32Type(),     b.getF32Type(), b.getI8Type(),
                           b.getI64Type(),     b.getI16Type(), b.getF16Type(),
                           b.getIntegerType(4)};
  return elements[choices.weighted({24, 9, 5, 2, 2, 1, 1})];
}

APInt assay::drawInteger(Choices &choices, unsigned width) {
  auto wrapped = [&](int64_t number) {
    return APInt(64, number).sextOrTrunc(width);
  };
  switch (choices.weighted({6, 3, 2, 2, 3})) {
  case 0:
    return wrapped(choices.below(9));
  case 1:
    return wrapped(-choices.between(1, 4));
  case 2:
    return APInt::getSignedMinValue(width) + wrapped(choices.pick({0, -1, 1}));
  case 3: {
    APInt power = APInt::getOneBitSet(width, choices.below(width));
    return power + wrapped(choices.pick({0, -1, 1}));
  }
  default:
    return APInt::getSplat(std::max(width, 64U), APInt(64, choices.below(0)))
        .trunc(width);
  }
}

static APFloat drawFloat(Choices &choices, const llvm::fltSemantics &format) {
  APFloat number(format);
  if (choices.chance(12)) {
    number =
        choices.pick({APFloat::getLargest(format), APFloat::getSmallest(format),
                      APFloat::getSmallestNormalized(format)});
    if (APFloat::semanticsHasInf(format) && choices.chance(50))
      number = choices.pick({APFloat::getInf(format), APFloat::getNaN(format)});
  } else {
    number = APFloat(
        choices.pick({0.0, 1.0, 1.0, 2.0, 3.0, 4.0, 0.5, 1.5, 0.1, 255.0}));
    bool rounded = false;
    number.convert(format, APFloat::rmNearestTiesToEven, &rounded);
  }
  if (APFloat::semanticsHasSignedRepr(format) && choices.chance(30))
    number.changeSign();
  return number;
}

TypedAttr assay::drawLiteral(Choices &choices, Type type) {
  if (type.isSignlessIntOrIndex())
    return IntegerAttr::get(type, drawInteger(choices, integerWidth(type)));
  if (auto floatType = dyn_cast<FloatType>(type))
    return FloatAttr::get(type,
                          drawFloat(choices, floatType.getFloatSemantics()));
  if (!isa<VectorType, RankedTensorType>(type))
    return {};
  auto shaped = cast<ShapedType>(type);
  if (!shaped.hasStaticShape() ||
      !shaped.getElementType().isSignlessIntOrIndexOrFloat())
    return {};
  int64_t count = shaped.getNumElements();
  SmallVector<Attribute> elements(count > 1 && choices.chance(30) ? 1 : count);
  for (Attribute &element : elements)
    element = drawLiteral(choices, shaped.getElementType());
  return DenseElementsAttr::get(shaped, elements);
}
