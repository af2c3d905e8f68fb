// Pieces of the TOSA ops that move elements, or fold an axis.

#include "dialects/tosa/pieces/TosaGraph.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/Literals.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace assay;
using namespace mlir;

/// Tensors stop growing here.
static bool mayGrow(const Sizes &sizes) {
  return ShapedType::getNumElements(sizes) <= 36;
}

static Value tosaTransposed(TosaGraph &g, Value x) {
  x = g.suited(x, "", TosaGraph::someRank);
  Sizes from = g.sizesOf(x), sizes;
  SmallVector<int32_t> order;
  for (int64_t dim : drawOrder(g.choices, from.size(), 90)) {
    order.push_back(static_cast<int32_t>(dim));
    sizes.push_back(from[dim]);
  }
  return g.emit("transpose", x, getElementTypeOrSelf(x), sizes,
                {{"perms", g.b.ops.getDenseI32ArrayAttr(order)}});
}

static Value tosaReshaped(TosaGraph &g, Value x) {
  int64_t left = ShapedType::getNumElements(g.sizesOf(x));
  Sizes sizes(g.choices.between(left == 1 ? 0 : 1, 4));
  for (int64_t &size : sizes) {
    size = &size == &sizes.back() ? left
                                  : factorNear(left, g.choices.between(1, 4));
    left /= size;
  }
  Sizes written = sizes;
  if (!sizes.empty() && g.choices.chance(30))
    written[g.choices.below(sizes.size())] = -1;
  return g.emit("reshape", {x, g.shape(written)}, getElementTypeOrSelf(x),
                sizes);
}

static Value tosaSliced(TosaGraph &g, Value x) {
  x = g.suited(x, "", TosaGraph::someRank);
  Sizes sizes = g.sizesOf(x), starts;
  for (int64_t &size : sizes) {
    bool isWhole = g.choices.chance(40);
    starts.push_back(isWhole ? 0 : g.choices.between(0, size - 1));
    size = isWhole ? size : g.choices.between(1, size - starts.back());
  }
  return g.emit("slice", {x, g.shape(starts), g.shape(sizes)},
                getElementTypeOrSelf(x), sizes);
}

static Value tosaPadded(TosaGraph &g, Value x) {
  x = g.suited(x, "", TosaGraph::someRank);
  Type element = getElementTypeOrSelf(x);
  Sizes sizes = g.sizesOf(x), padding;
  if (!mayGrow(sizes))
    return nullptr;
  // An image is mostly padded at its edges alone, with what a layer pads with.
  bool isImage = sizes.size() == 4 && g.choices.chance(75);
  for (auto [dim, size] : llvm::enumerate(sizes))
    for (int side = 0; side < 2; ++side) {
      padding.push_back(
          isImage && dim % 3 == 0 ? 0 : g.choices.pick({0, 0, 1, 1, 2}));
      size += padding.back();
    }
  Value filler = g.zeroPoint(element);
  if (auto type = dyn_cast<FloatType>(element); type && g.choices.chance(30))
    filler = g.constant(DenseElementsAttr::get(
        RankedTensorType::get({1}, type),
        g.choices.pick({APFloat::getLargest(type.getFloatSemantics(), true),
                        APFloat::getInf(type.getFloatSemantics(), true)})));
  else if (g.choices.chance(35))
    filler = g.operand(element, {1});
  if (!cast<ShapedType>(filler.getType()).hasStaticShape())
    filler = g.scalar(element, 7);
  return g.emit("pad", {x, g.shape(padding), filler}, element, sizes);
}

static Value tosaJoined(TosaGraph &g, Value x) {
  x = g.suited(x, "", TosaGraph::someRank);
  Type element = getElementTypeOrSelf(x);
  Sizes sizes = g.sizesOf(x), part = sizes;
  if (!mayGrow(sizes))
    return nullptr;
  int64_t axis = g.choices.between(0, llvm::size(sizes) - 1);
  SmallVector<Value> parts{x};
  for (int count = g.choices.pick({1, 1, 2, 0}); count > 0; --count) {
    if (g.choices.chance(50))
      part[axis] = g.choices.between(1, 3);
    sizes[axis] += part[axis];
    parts.insert(g.choices.chance(35) ? parts.begin() : parts.end(),
                 g.operand(element, part));
  }
  return g.emit("concat", parts, element, sizes, g.axis(axis));
}

static Value tosaTiled(TosaGraph &g, Value x) {
  x = g.suited(x, "", TosaGraph::someRank);
  Sizes sizes = g.sizesOf(x), multiples;
  for (int64_t &size : sizes) {
    multiples.push_back(mayGrow(sizes) ? g.choices.pick({1, 2, 1, 3}) : 1);
    size *= multiples.back();
  }
  return g.emit("tile", {x, g.shape(multiples)}, getElementTypeOrSelf(x),
                sizes);
}

static Value tosaReversed(TosaGraph &g, Value x) {
  x = g.suited(x, "", TosaGraph::someRank);
  Sizes sizes = g.sizesOf(x);
  return g.emit("reverse", x, getElementTypeOrSelf(x), sizes,
                g.axis(g.choices.between(0, llvm::size(sizes) - 1)));
}

static Value tosaGathered(TosaGraph &g, Value x) {
  x = g.suited(x, "f32 i32 i8 i16 f16", 3);
  Type element = getElementTypeOrSelf(x), index = g.b.ops.getI32Type();
  Sizes sizes = g.sizesOf(x), moved = sizes;
  bool scatters = g.choices.chance(40);
  moved[1] = g.choices.between(1, scatters ? sizes[1] : 3);
  int64_t next = g.choices.between(0, 3);
  Value indices =
      g.choices.chance(25)
          ? g.b.argument(RankedTensorType::get({sizes[0], moved[1]}, index))
          : g.constant(index, {sizes[0], moved[1]}, [&] {
              return scatters ? next++ % sizes[1]
                              : g.choices.between(0, sizes[1] - 1);
            });
  if (!scatters)
    return g.emit("gather", {x, indices}, element, moved);
  return g.emit("scatter", {x, indices, g.operand(element, moved)}, element,
                sizes);
}

static Value tosaReduced(TosaGraph &g, Value x) {
  x = g.suited(x, "f32 i32 i8 i16 f16 bf16 i1 i64", TosaGraph::someRank);
  Type element = getElementTypeOrSelf(x);
  Sizes sizes = g.sizesOf(x);
  int64_t axis = g.choices.between(0, llvm::size(sizes) - 1);
  sizes[axis] = 1;
  StringRef name = g.choices.pickWord(
      element.isInteger(1) ? "reduce_all reduce_any"
      : element.isFloat()  ? "reduce_max reduce_min reduce_sum reduce_product"
      : integerWidth(element) >= 32 ? "reduce_max reduce_min reduce_sum"
                                    : "reduce_max reduce_min");
  SmallVector<NamedAttribute> attributes{g.axis(axis)};
  if (name.starts_with("reduce_m"))
    attributes.push_back(g.nanMode());
  return g.emit(name, x, element, sizes, attributes);
}

static Value tosaArgMax(TosaGraph &g, Value x) {
  x = g.suited(x, "f32 f32 i8 i16 f16 bf16", TosaGraph::someRank);
  Sizes sizes = g.sizesOf(x);
  int64_t axis = g.choices.between(0, llvm::size(sizes) - 1);
  sizes.erase(sizes.begin() + axis);
  return g.emit("argmax", x, g.typeNamed(g.choices.pickWord("i32 i32 i32 i64")),
                sizes, {g.axis(axis), g.nanMode()});
}

void assay::addTosaLayoutPieces(GeneratorTable &table) {
  table.addPieces("tosa tosa-plain tosa-layouts",
                  {{"transpose", 10, tosaTransposed},
                   {"reshape", 8, tosaReshaped},
                   {"slice", 10, tosaSliced},
                   {"pad", 8, tosaPadded},
                   {"concat", 8, tosaJoined},
                   {"tile", 4, tosaTiled},
                   {"reverse", 3, tosaReversed},
                   {"gather", 4, tosaGathered}});
  table.addPieces("tosa tosa-plain tosa-reductions",
                  {{"reduce", 12, tosaReduced}, {"argmax", 5, tosaArgMax}});
}
