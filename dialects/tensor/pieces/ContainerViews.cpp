// The slices, reshapes and casts through which containers are accessed.

#include "dialects/memref/pieces/Buffers.h"
#include "dialects/tensor/pieces/Containers.h"
#include "generators/builder/Dimensions.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

OpFoldResult Containers::perhapsHidden(int64_t number) {
  if (traits.hiddenSizes && choices.chance(35))
    return b.index(number);
  return b.ops.getIndexAttr(number);
}

void Containers::placeWindow(Window &window, const Container &whole,
                             const Sizes &sizes) {
  window.offsets.clear();
  window.strides.clear();
  for (auto [extent, size] : llvm::zip(whole.sizes, sizes)) {
    int64_t stride = 2 * (size - 1) < extent && choices.chance(20) ? 2 : 1;
    window.offsets.push_back(
        getAsOpFoldResult(indexBelow(extent - (size - 1) * stride)));
    window.strides.push_back(perhapsHidden(stride));
  }
}

Containers::Window Containers::drawWindow(const Container &whole) {
  Window window;
  Sizes sizes;
  bool reducesRank = choices.chance(35);
  for (int64_t extent : whole.sizes) {
    int64_t size = choices.chance(35) ? extent : choices.between(1, extent);
    bool isDropped = reducesRank && choices.chance(size == 1 ? 70 : 30);
    sizes.push_back(isDropped ? 1 : size);
    window.sizes.push_back(isDropped ? b.ops.getIndexAttr(1)
                                     : perhapsHidden(size));
    if (isDropped)
      continue;
    window.actual.push_back(size);
    window.dimensions.push_back(
        isa<Value>(window.sizes.back()) ? ShapedType::kDynamic : size);
  }
  placeWindow(window, whole, sizes);
  return window;
}

Container Containers::slice(const Container &whole, const Window &window) {
  Value part;
  if (whole.isTensor())
    part = b.create<tensor::ExtractSliceOp>(
        RankedTensorType::get(window.dimensions, element), whole.value,
        window.offsets, window.sizes, window.strides);
  else
    part = keptIfValid(b.create<memref::SubViewOp>(
        memref::SubViewOp::inferRankReducedResultType(
            window.dimensions, cast<MemRefType>(whole.type()), window.offsets,
            window.sizes, window.strides),
        whole.value, window.offsets, window.sizes, window.strides));
  return part ? track({part, window.actual, whole.root}) : whole;
}

Container Containers::expand(const Container &flat) {
  if (flat.rank() == 0 || flat.rank() > 3)
    return flat;
  unsigned first = choices.below(flat.rank());
  int64_t factor = choices.pick({2, 3, 2, 1});
  while (flat.sizes[first] % factor != 0)
    --factor;
  Sizes sizes = flat.sizes, dimensions(flat.type().getShape());
  sizes[first] /= factor;
  if (!flat.type().isDynamicDim(first))
    dimensions[first] = sizes[first];
  unsigned place = first + choices.below(2);
  sizes.insert(sizes.begin() + place, factor);
  dimensions.insert(dimensions.begin() + place, factor);
  SmallVector<OpFoldResult> output = getAsIndexOpFoldResult(b.context(), sizes);
  for (auto [size, dimension, given] : llvm::zip(sizes, dimensions, output))
    if (ShapedType::isDynamic(dimension))
      given = b.index(size);
  auto groups = joiningAt(sizes.size(), first);
  if (flat.isTensor())
    return track({b.create<tensor::ExpandShapeOp>(typeOf(dimensions, true),
                                                  flat.value, groups, output),
                  sizes});
  return track(
      {b.create<memref::ExpandShapeOp>(dimensions, flat.value, groups, output),
       sizes, flat.root});
}

Container Containers::collapse(const Container &split) {
  if (split.rank() < 2)
    return split;
  unsigned first = choices.below(split.rank() - 1);
  auto groups = joiningAt(split.rank(), first);
  Sizes sizes = split.sizes;
  sizes[first] *= sizes[first + 1];
  sizes.erase(sizes.begin() + first + 1);
  if (split.isTensor())
    return track(
        {b.create<tensor::CollapseShapeOp>(split.value, groups), sizes});
  if (!memref::CollapseShapeOp::isGuaranteedCollapsible(
          cast<MemRefType>(split.type()), groups))
    return split;
  return track({b.create<memref::CollapseShapeOp>(split.value, groups), sizes,
                split.root});
}

/// Hides or reveals some sizes, and may hide the layout.
Container Containers::retype(const Container &container) {
  Sizes dimensions = container.sizes;
  for (int64_t &dimension : dimensions)
    if (choices.chance(40))
      dimension = ShapedType::kDynamic;
  ShapedType type = container.type().clone(dimensions);
  if (!container.isTensor() && choices.chance(35))
    type = MemRefType::get(
        dimensions, element,
        StridedLayoutAttr::get(b.context(), ShapedType::kDynamic,
                               Sizes(dimensions.size(), ShapedType::kDynamic)));
  if (type == container.type())
    return container;
  return track({b.compute(container.isTensor() ? "tensor.cast" : "memref.cast",
                          container.value, type),
                container.sizes, container.root});
}

/// A view that states its sizes anew. No two of its elements overlap.
Container Containers::reinterpret(const Container &container) {
  if (container.rank() == 0)
    return container;
  Sizes sizes = container.sizes;
  std::reverse(sizes.begin(), sizes.end());
  if (container.isTensor()) {
    Value shape = b.create<tensor::FromElementsOp>(llvm::map_to_vector(
        sizes, [&](int64_t size) { return b.index(size); }));
    return track({b.compute("tensor.reshape", {container.value, shape},
                            typeOf(sizes, /*isTensor=*/true)),
                  sizes});
  }
  auto type = cast<MemRefType>(container.type());
  if (!type.getLayout().isIdentity() || choices.chance(25)) {
    auto parts = b.create<memref::ExtractStridedMetadataOp>(container.value);
    return track(
        {b.create<memref::ReinterpretCastOp>(type, parts.getBaseBuffer(),
                                             parts.getConstifiedMixedOffset(),
                                             parts.getConstifiedMixedSizes(),
                                             parts.getConstifiedMixedStrides()),
         container.sizes, container.root});
  }
  SmallVector<int64_t> strides = computeStrides(sizes);
  int64_t offset = 0;
  for (auto [size, stride] : llvm::zip(sizes, strides)) {
    int64_t skipped = choices.chance(40) ? choices.below(size) : 0;
    size -= skipped;
    offset += choices.chance(50) ? skipped * stride : 0;
  }
  auto hide = [&](int64_t number) { return perhapsHidden(number); };
  OpFoldResult start = hide(offset);
  auto givenSizes = llvm::map_to_vector(sizes, hide);
  return track(
      {b.create<memref::ReinterpretCastOp>(container.value, start, givenSizes,
                                           llvm::map_to_vector(strides, hide)),
       sizes, container.root});
}

Container Containers::pad(const Container &inner) {
  if (!inner.isTensor() || inner.rank() == 0 ||
      computeProduct(inner.sizes) > 24)
    return inner;
  Sizes sizes = inner.sizes;
  SmallVector<OpFoldResult> low, high;
  bool isOneSided = choices.chance(50);
  for (int64_t &size : sizes)
    for (SmallVector<OpFoldResult> *side : {&low, &high}) {
      int64_t amount =
          isOneSided && side == &low ? 0 : choices.pick({0, 0, 1, 2});
      side->push_back(perhapsHidden(amount));
      size += amount;
    }
  Value padding = b.value(element);
  return track({b.create<tensor::PadOp>(Type(), inner.value, low, high, padding,
                                        /*nofold=*/choices.chance(15)),
                sizes});
}

Container Containers::transpose(const Container &container) {
  if (container.isTensor() || container.rank() < 2)
    return container;
  SmallVector<int64_t> order = drawPermutation(choices, container.rank());
  return track(
      {b.create<memref::TransposeOp>(
           container.value, AffineMapAttr::get(AffineMap::getPermutationMap(
                                order, b.context()))),
       Sizes(applyPermutation(ArrayRef(container.sizes), order)),
       container.root});
}

Container Containers::throughViews(Container container) {
  static constexpr Container (Containers::*views[])(const Container &) = {
      &Containers::expand,      &Containers::collapse,  &Containers::retype,
      &Containers::reinterpret, &Containers::transpose, &Containers::pad};
  for (unsigned left = 3; left > 0 && choices.chance(traits.viewPercent);
       --left) {
    if (container.rank() > 0 && choices.chance(45))
      container = slice(container, drawWindow(container));
    else
      container =
          (this->*views[choices.weighted({4, 4, 4, 2, 1, 4})])(container);
  }
  return container;
}

/// A slice of a tensor is changed and inserted, mostly where it came from.
Container Containers::updatePart(const Container &whole, Change change) {
  if (!whole.isTensor()) {
    change(throughViews(whole));
    return whole;
  }
  if (whole.rank() == 0 || !choices.chance(traits.viewPercent))
    return change(whole);
  Window window = drawWindow(whole);
  Container part = slice(whole, window);
  if (choices.chance(15))
    part = track({b.create<tensor::EmptyOp>(
                      tensor::getMixedSizes(b.ops, b.loc, part.value), element),
                  part.sizes});
  else if (choices.chance(15) && window.actual == window.dimensions)
    part = declare(part.sizes, /*isTensor=*/true);
  Value changed = updatePart(part, change).value;
  if (changed.getType() != typeOf(window.dimensions, /*isTensor=*/true))
    changed = b.compute("tensor.cast", changed,
                        typeOf(window.dimensions, /*isTensor=*/true));
  Container target = choices.chance(15) ? like(whole) : whole;
  if (choices.chance(20))
    placeWindow(window, whole, Sizes(*getConstantIntValues(window.sizes)));
  return written(b.create<tensor::InsertSliceOp>(changed, target.value,
                                                 window.offsets, window.sizes,
                                                 window.strides),
                 target);
}

void Containers::update(Change change) {
  Container whole = pick();
  if (whole.isTensor() && choices.chance(30))
    whole = throughViews(whole);
  auto once = [&](const Container &now) { return updatePart(now, change); };
  auto perhapsRepeated = [&](const Container &now) {
    return choices.chance(15) ? repeat(now, once) : once(now);
  };
  if (choices.chance(traits.affine ? 50 : 20))
    betweenAccesses(whole, perhapsRepeated);
  else
    perhapsRepeated(whole);
}
