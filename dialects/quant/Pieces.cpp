// Chains of casts between floats, quantised numbers and their storage.

#include "dialects/quant/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"
#include "generators/builder/Regions.h"

#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"

using namespace assay;
using namespace mlir;

/// A type for the elements of a tensor of `sizes`.
static quant::QuantizedType drawQuantized(ProgramBuilder &b, const Sizes &sizes,
                                          Type expressed) {
  Choices &choices = b.choices;
  bool isSigned = choices.chance(60);
  unsigned width = choices.pick({8, 8, 16, 32});
  unsigned flags = isSigned ? quant::QuantizationFlags::Signed : 0;
  Type storage = b.ops.getIntegerType(width);
  int64_t least = quant::QuantizedType::getDefaultMinimumForInteger(isSigned,
                                                                    width),
          most = quant::QuantizedType::getDefaultMaximumForInteger(isSigned,
                                                                   width);
  auto zeroPoint = [&] {
    return choices.pick<int64_t>({0, 3, most / 2 + 2, least / 2});
  };
  auto scale = [&] { return choices.pick({1.0, 0.5, 2.0, 0.25, 0.1, 3.0}); };
  int64_t low = least + (choices.chance(30) ? choices.between(1, 3) : 0),
          high = most - (choices.chance(30) ? choices.between(1, 3) : 0);
  size_t form = sizes.empty() ? 0 : choices.below(3);
  if (form == 0) {
    double factor = scale();
    return quant::UniformQuantizedType::get(flags, storage, expressed, factor,
                                            zeroPoint(), low, high);
  }

  Sizes counts(sizes.size(), 1), blockSizes;
  SmallVector<int32_t> dims;
  size_t axis = choices.below(sizes.size());
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    if (dim != axis && (form == 1 || choices.chance(50)))
      continue;
    dims.push_back(static_cast<int32_t>(dim));
    blockSizes.push_back(form == 2 && size % 2 == 0 ? choices.between(1, 2)
                                                    : 1);
    counts[dim] = size / blockSizes.back();
  }
  SmallVector<double> scales(ShapedType::getNumElements(counts));
  SmallVector<int64_t> points(scales.size());
  std::ranges::generate(scales, scale);
  std::ranges::generate(points, zeroPoint);
  if (form == 1)
    return quant::UniformQuantizedPerAxisType::get(
        flags, storage, expressed, scales, points, dims[0], low, high);
  auto tensorOf = [&](Type element, auto numbers, auto attributeOf) {
    return DenseElementsAttr::get(
        RankedTensorType::get(counts, element),
        llvm::map_to_vector(numbers, [&](auto number) -> Attribute {
          return attributeOf(number);
        }));
  };
  return quant::UniformQuantizedSubChannelType::get(
      flags, storage, expressed,
      tensorOf(
          expressed, scales,
          [&](double factor) { return FloatAttr::get(expressed, factor); }),
      tensorOf(storage, points,
               [&](int64_t point) {
                 return IntegerAttr::get(storage,
                                         APInt(64, point).trunc(width));
               }),
      dims, blockSizes, low, high);
}

static void quantizedCasts(ProgramBuilder &b) {
  b.context()->loadDialect<quant::QuantDialect>();
  Choices &choices = b.choices;
  Sizes sizes(choices.below(3));
  for (int64_t &size : sizes)
    size = choices.pick({2, 1, 2, 4});
  Sizes shape = sizes;
  if (!shape.empty() && choices.chance(25))
    shape.back() = ShapedType::kDynamic;
  bool isScalar = sizes.empty() && choices.chance(70);
  auto shaped = [&](Type element) -> Type {
    return isScalar ? element : RankedTensorType::get(shape, element);
  };
  Type expressed = choices.chance(75) ? b.ops.getF32Type() : b.ops.getF64Type();
  for (int64_t count = choices.between(1, 2); count > 0; --count) {
    quant::QuantizedType type = drawQuantized(b, sizes, expressed);
    bool fromFloat = choices.chance(50);
    Value value = b.compute(
        fromFloat ? "quant.qcast" : "quant.scast",
        b.argument(shaped(fromFloat ? expressed : type.getStorageType())),
        shaped(type));
    if (choices.chance(30))
      value = b.vocabulary->call(
          buildCallee(b, value.getType(),
                      [](ValueRange given) { return Values(given); }),
          value)[0];
    // From a float and back is the identity only by a convention.
    bool toFloat = !fromFloat && choices.chance(80);
    b.define(b.compute(toFloat ? "quant.dcast" : "quant.scast", value,
                       shaped(toFloat ? expressed : type.getStorageType())));
  }
  b.endEntry();
}

void assay::addQuantPieces(GeneratorTable &table) {
  table.addKind("quantized", quantizedCasts);
}
