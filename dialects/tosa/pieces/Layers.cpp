// Pieces of the TOSA ops that work on images and matrices.

#include "dialects/tosa/pieces/TosaGraph.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace assay;
using namespace mlir;

namespace {
/// The windows of a convolution or a pooling, whose strides end at the edge.
struct TosaWindows {
  TosaWindows(Choices &choices, const Sizes &image, bool isPooling);

  Sizes kernel, stride, dilation, padding, sizes;
};
} // namespace

TosaWindows::TosaWindows(Choices &choices, const Sizes &image, bool isPooling)
    : sizes(image) {
  bool isPoint = choices.chance(25), isPadded = choices.chance(55);
  for (int64_t &size : MutableArrayRef(sizes).drop_front().drop_back()) {
    int64_t extent = isPoint ? 1 : choices.between(1, 3);
    int64_t gap = isPooling ? 1 : choices.pick({1, 1, 2});
    int64_t most = !isPadded ? 0 : isPooling ? extent - 1 : 2;
    int64_t before = choices.between(0, most), after = choices.between(0, most);
    int64_t room = size - 1 + before + after;
    extent = std::min(extent, room / gap + 1);
    int64_t travel = room - (extent - 1) * gap;
    int64_t step = isPoint && choices.chance(70) ? 1 : choices.between(1, 3);
    while (travel % step != 0)
      --step;
    kernel.push_back(extent);
    stride.push_back(step);
    dilation.push_back(gap);
    padding.append({before, after});
    size = travel / step + 1;
  }
}

/// The type of a sum of products of `element`.
static Type tosaAccumulator(TosaGraph &g, Type element) {
  if (!element.isFloat())
    return g.b.ops.getIntegerType(element.isInteger(16) ? 48 : 32);
  return element.isF16() && g.choices.chance(50) ? element
                                                 : g.b.ops.getF32Type();
}

static constexpr StringLiteral tosaImages = "f32 f32 i8 i8 i16 f16 bf16";

static Value tosaConvolved(TosaGraph &g, Value x) {
  Choices &choices = g.choices;
  StringRef name = choices.pickWord(
      "conv2d conv2d depthwise_conv2d depthwise_conv2d transpose_conv2d "
      "transpose_conv2d conv3d");
  x = g.suited(x, tosaImages, name == "conv3d" ? 5 : 4);
  Type element = getElementTypeOrSelf(x), sum = tosaAccumulator(g, element);
  Type out = element.isFloat() ? element : sum,
       weight = element.isFloat() ? element : g.b.ops.getI8Type();
  Sizes image = g.sizesOf(x);
  if (ShapedType::getNumElements(image) > 80)
    return nullptr;
  TosaWindows windows(choices, image, /*isPooling=*/false);
  Sizes sizes = windows.sizes, weights = windows.kernel;
  int64_t filters = choices.between(1, 2);
  weights.push_back(image.back());
  bool isDepthwise = name == "depthwise_conv2d";
  weights.insert(isDepthwise ? weights.end() : weights.begin(), filters);
  sizes.back() = isDepthwise ? filters * image.back() : filters;

  SmallVector<NamedAttribute> attributes{{"acc_type", TypeAttr::get(sum)}};
  if (name == "transpose_conv2d") {
    for (size_t dim : {0, 1}) {
      int64_t extent = windows.kernel[dim];
      int64_t &before = windows.padding[2 * dim], &size = sizes[dim + 1];
      windows.stride[dim] = choices.pick({1, 2, 2, 3});
      size = (image[dim + 1] - 1) * windows.stride[dim] + extent;
      for (int64_t &side : MutableArrayRef(&before, 2)) {
        if (choices.chance(30))
          side = -choices.between(0, std::min(extent, size) - 1);
        size += side;
      }
    }
    attributes.push_back(g.list("out_pad", windows.padding));
  } else {
    attributes.append(
        {g.list("pad", windows.padding), g.list("dilation", windows.dilation)});
  }
  attributes.push_back(g.list("stride", windows.stride));
  return g.emit(name,
                {x, g.operand(weight, weights),
                 g.operand(out, {choices.chance(25) ? 1 : sizes.back()}),
                 g.zeroPoint(element), g.zeroPoint(weight)},
                out, sizes, attributes);
}

static Value tosaPooled(TosaGraph &g, Value x) {
  x = g.suited(x, tosaImages, 4);
  Type element = getElementTypeOrSelf(x);
  TosaWindows windows(g.choices, g.sizesOf(x), /*isPooling=*/true);
  SmallVector<NamedAttribute> attributes{g.list("kernel", windows.kernel),
                                         g.list("stride", windows.stride),
                                         g.list("pad", windows.padding)};
  if (g.choices.chance(50)) {
    attributes.push_back(g.nanMode());
    return g.emit("max_pool2d", x, element, windows.sizes, attributes);
  }
  attributes.emplace_back(
      "acc_type", TypeAttr::get(element.isFloat() ? tosaAccumulator(g, element)
                                                  : g.b.ops.getI32Type()));
  return g.emit("avg_pool2d", {x, g.zeroPoint(element), g.zeroPoint(element)},
                element, windows.sizes, attributes);
}

static Value tosaMatrixProduct(TosaGraph &g, Value x) {
  x = g.suited(x, tosaImages, 3);
  Type element = getElementTypeOrSelf(x);
  Sizes sizes = g.sizesOf(x);
  int64_t columns = g.choices.between(1, 3);
  return g.emit("matmul",
                {x, g.operand(element, {sizes[0], sizes[2], columns}),
                 g.zeroPoint(element), g.zeroPoint(element)},
                tosaAccumulator(g, element), {sizes[0], sizes[1], columns});
}

static Value tosaResized(TosaGraph &g, Value x) {
  Choices &choices = g.choices;
  x = g.suited(x, tosaImages, 4);
  Sizes sizes = g.sizesOf(x), scale, offsets, borders;
  if (ShapedType::getNumElements(sizes) > 36)
    return nullptr;
  bool keepsSize = choices.chance(20);
  for (int64_t &size : MutableArrayRef(sizes).slice(1, 2)) {
    int64_t up = choices.between(1, 4),
            down = keepsSize ? up : choices.between(1, 4);
    int64_t offset = keepsSize || choices.chance(40)
                         ? 0
                         : choices.between(-up, (size - 1) * up / 2);
    int64_t travel = (size - 1) * up - offset;
    int64_t border = -(travel % down);
    if (border + down < up && choices.chance(50))
      border += down;
    scale.append({up, down});
    offsets.push_back(offset);
    borders.push_back(border);
    size = (travel + border) / down + 1;
  }
  bool isBilinear = choices.chance(50);
  Type element = getElementTypeOrSelf(x);
  return g.emit(
      "resize", {x, g.shape(scale), g.shape(offsets), g.shape(borders)},
      isBilinear && !element.isFloat() ? tosaAccumulator(g, element) : element,
      sizes,
      {{"mode",
        tosa::ResizeModeAttr::get(
            g.b.context(), isBilinear ? tosa::ResizeMode::BILINEAR
                                      : tosa::ResizeMode::NEAREST_NEIGHBOR)}});
}

static Value tosaSpectrum(TosaGraph &g, Value) {
  Type element = g.b.ops.getF32Type();
  Sizes sizes{g.choices.between(1, 2), g.choices.pick({1, 2, 4}),
              g.choices.pick({1, 2, 4})};
  Value real = g.operand(element, sizes);
  if (g.choices.chance(50))
    return g.emit("fft2d", {real, g.operand(element, sizes)}, element, sizes,
                  {{"inverse", g.b.ops.getBoolAttr(g.choices.chance(50))}}, 2);
  sizes[2] = sizes[2] / 2 + 1;
  return g.emit("rfft2d", real, element, sizes, {}, 2);
}

void assay::addTosaLayerPieces(GeneratorTable &table) {
  table.addPieces("tosa tosa-layers", {{"convolution", 16, tosaConvolved},
                                       {"pool", 12, tosaPooled},
                                       {"matmul", 4, tosaMatrixProduct}});
  table.addPieces("tosa tosa-plain tosa-images",
                  {{"resize", 8, tosaResized}, {"spectrum", 2, tosaSpectrum}});
}
