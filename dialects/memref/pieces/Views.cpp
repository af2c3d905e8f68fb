// The slices, reshapes and casts through which containers are accessed.

#include "dialects/memref/Dialect.h"
#include "dialects/memref/pieces/Containers.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

Window::Window(ProgramBuilder &b, const Sizes &extents)
    : offsets(extents.size(), b.ops.getIndexAttr(0)),
      sizes(getAsIndexOpFoldResult(b.context(), extents)),
      strides(extents.size(), b.ops.getIndexAttr(1)), actual(extents),
      dimensions(extents) {}

Value Window::extract(ProgramBuilder &b, Value whole) const {
  if (auto type = dyn_cast<RankedTensorType>(whole.getType()))
    return b.create<tensor::ExtractSliceOp>(type.clone(dimensions), whole,
                                            offsets, sizes, strides);
  auto view = b.create<memref::SubViewOp>(
      memref::SubViewOp::inferRankReducedResultType(
          dimensions, cast<MemRefType>(whole.getType()), offsets, sizes,
          strides),
      whole, offsets, sizes, strides);
  ScopedDiagnosticHandler silence(b.context(), [](Diagnostic &) {});
  if (succeeded(view.verify()))
    return view;
  view.erase();
  return nullptr;
}

Value Window::insert(ProgramBuilder &b, Value part, Value whole) const {
  return b.create<tensor::InsertSliceOp>(withDimensions(b, part, dimensions),
                                         whole, offsets, sizes, strides);
}

Value assay::withDimensions(ProgramBuilder &b, Value value,
                            ArrayRef<int64_t> dimensions) {
  auto type = cast<ShapedType>(value.getType());
  if (type.getShape() == dimensions)
    return value;
  return b.compute(isa<TensorType>(type) ? "tensor.cast" : "memref.cast", value,
                   type.clone(dimensions));
}

MemRefType assay::withAnyLayout(Type type) {
  auto buffer = cast<MemRefType>(type);
  return MemRefType::Builder(buffer).setLayout(
      StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic,
                             Sizes(buffer.getRank(), ShapedType::kDynamic)));
}

OpFoldResult Containers::perhapsHidden(int64_t number) {
  if (traits.hiddenSizes && choices.chance(35))
    return b.index(number);
  return b.ops.getIndexAttr(number);
}

void Containers::placeWindow(Window &window, const Container &whole) {
  for (auto [dimension, extent] : llvm::enumerate(whole.sizes)) {
    int64_t last = *getConstantIntValue(window.sizes[dimension]) - 1;
    int64_t stride = choices.chance(25) ? choices.pick({2, 2, 3}) : 1;
    if (last * stride >= extent)
      stride = 1;
    window.offsets[dimension] =
        getAsOpFoldResult(indexBelow(extent - last * stride));
    window.strides[dimension] = perhapsHidden(stride);
  }
}

Window Containers::drawWindow(const Container &whole) {
  Window window(b, whole.sizes);
  window.actual = window.dimensions = {};
  bool reducesRank = choices.chance(35);
  for (auto [extent, given] : llvm::zip(whole.sizes, window.sizes)) {
    int64_t size = choices.chance(35) ? extent : choices.between(1, extent);
    bool isDropped = reducesRank && choices.chance(size == 1 ? 70 : 30);
    given = isDropped ? b.ops.getIndexAttr(1) : perhapsHidden(size);
    if (isDropped)
      continue;
    window.actual.push_back(size);
    window.dimensions.push_back(isa<Value>(given) ? ShapedType::kDynamic
                                                  : size);
  }
  placeWindow(window, whole);
  return window;
}

Container Containers::slice(const Container &whole, const Window &window) {
  Value part = window.extract(b, whole.value);
  return part ? describe(view(whole, part, window.actual)) : whole;
}

Container Containers::throughViews(Container container) {
  for (unsigned left = 3;
       left > 0 && container.isWild && choices.chance(traits.viewPercent);
       --left)
    container = apply(views, container);
  return container;
}

static Value viewSlice(Containers &c, const Container &whole) {
  return whole.rank() > 0 ? c.slice(whole, c.drawWindow(whole)).value : nullptr;
}

static Value viewExpanded(Containers &c, const Container &flat) {
  if (flat.rank() == 0 || flat.rank() > 3)
    return nullptr;
  ProgramBuilder &b = c.b;
  unsigned first = b.choices.below(flat.rank());
  int64_t factor = factorNear(flat.sizes[first], b.choices.pick({2, 3, 2, 1}));
  Sizes sizes = flat.sizes, dimensions(flat.type().getShape());
  sizes[first] /= factor;
  if (!flat.type().isDynamicDim(first))
    dimensions[first] = sizes[first];
  unsigned place = first + b.choices.below(2);
  sizes.insert(sizes.begin() + place, factor);
  dimensions.insert(dimensions.begin() + place, factor);
  SmallVector<OpFoldResult> output = getAsIndexOpFoldResult(b.context(), sizes);
  for (auto [size, dimension, given] : llvm::zip(sizes, dimensions, output))
    if (ShapedType::isDynamic(dimension))
      given = b.index(size);
  auto groups = joiningAt(sizes.size(), first);
  if (flat.isTensor())
    return c.view(flat,
                  b.create<tensor::ExpandShapeOp>(flat.type().clone(dimensions),
                                                  flat.value, groups, output),
                  sizes);
  return c.view(
      flat,
      b.create<memref::ExpandShapeOp>(dimensions, flat.value, groups, output),
      sizes);
}

static Value viewCollapsed(Containers &c, const Container &split) {
  if (split.rank() < 2)
    return nullptr;
  unsigned first = c.choices.below(split.rank() - 1);
  auto groups = joiningAt(split.rank(), first);
  Sizes sizes = split.sizes;
  sizes[first] *= sizes[first + 1];
  sizes.erase(sizes.begin() + first + 1);
  if (split.isTensor())
    return c.view(
        split, c.b.create<tensor::CollapseShapeOp>(split.value, groups), sizes);
  if (!memref::CollapseShapeOp::isGuaranteedCollapsible(
          cast<MemRefType>(split.type()), groups))
    return nullptr;
  return c.view(split, c.b.create<memref::CollapseShapeOp>(split.value, groups),
                sizes);
}

/// Hides or reveals some sizes, or forgets the layout or the memory space.
static Value viewCast(Containers &c, const Container &source) {
  Sizes dimensions = source.sizes;
  for (int64_t &dimension : dimensions)
    if (c.choices.chance(40))
      dimension = ShapedType::kDynamic;
  auto type = dyn_cast<MemRefType>(source.type());
  Value cast;
  if (type && type.getMemorySpace() && c.choices.chance(75))
    cast = c.b.create<memref::MemorySpaceCastOp>(
        MemRefType(MemRefType::Builder(type).setMemorySpace({})), source.value);
  else if (type && c.choices.chance(35))
    cast = c.b.create<memref::CastOp>(withAnyLayout(type.clone(dimensions)),
                                      source.value);
  else
    cast = withDimensions(c.b, source.value, dimensions);
  return cast == source.value ? nullptr : c.view(source, cast, source.sizes);
}

/// A view that states its sizes anew. No two of its elements overlap.
static Value viewReinterpreted(Containers &c, const Container &source) {
  auto type = dyn_cast<MemRefType>(source.type());
  if (!type || source.rank() == 0)
    return nullptr;
  ProgramBuilder &b = c.b;
  if (!type.getLayout().isIdentity() || b.choices.chance(25)) {
    auto parts = b.create<memref::ExtractStridedMetadataOp>(source.value);
    return c.view(
        source,
        b.create<memref::ReinterpretCastOp>(
            type, parts.getBaseBuffer(), parts.getConstifiedMixedOffset(),
            parts.getConstifiedMixedSizes(), parts.getConstifiedMixedStrides()),
        source.sizes);
  }
  Sizes sizes(llvm::reverse(source.sizes));
  SmallVector<int64_t> strides = computeStrides(sizes);
  int64_t offset = 0;
  for (auto [size, stride] : llvm::zip(sizes, strides)) {
    int64_t skipped = b.choices.chance(40) ? b.choices.below(size) : 0;
    size -= skipped;
    offset += b.choices.chance(50) ? skipped * stride : 0;
  }
  auto hide = [&](int64_t number) { return c.perhapsHidden(number); };
  OpFoldResult start = hide(offset);
  auto givenSizes = llvm::map_to_vector(sizes, hide);
  return c.view(
      source,
      b.create<memref::ReinterpretCastOp>(source.value, start, givenSizes,
                                          llvm::map_to_vector(strides, hide)),
      sizes);
}

static Value viewTransposed(Containers &c, const Container &source) {
  if (source.isTensor() || source.rank() < 2)
    return nullptr;
  SmallVector<int64_t> order = drawPermutation(c.choices, source.rank());
  auto map =
      AffineMapAttr::get(AffineMap::getPermutationMap(order, c.b.context()));
  return c.view(source, c.b.create<memref::TransposeOp>(source.value, map),
                Sizes(applyPermutation(ArrayRef(source.sizes), order)));
}

static Value viewReshaped(Containers &c, const Container &source) {
  auto type = dyn_cast<MemRefType>(source.type());
  if (!type || source.rank() == 0 || !type.getLayout().isIdentity())
    return nullptr;
  ProgramBuilder &b = c.b;
  Sizes sizes(llvm::reverse(source.sizes)), dimensions;
  Value shape = b.create<memref::AllocaOp>(
      MemRefType::get(source.rank(), b.ops.getIndexType()));
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    Value stored = b.index(size);
    b.create<memref::StoreOp>(stored, shape, b.index(axis));
    dimensions.push_back(b.choices.chance(40) ? ShapedType::kDynamic : size);
  }
  return c.view(
      source,
      b.create<memref::ReshapeOp>(type.clone(dimensions), source.value, shape),
      sizes);
}

/// A copy that grows or shrinks, once or twice.
static Value viewReallocated(Containers &c, const Container &source) {
  if (source.isTensor() || source.rank() != 1 || c.traits.unowned)
    return nullptr;
  ProgramBuilder &b = c.b;
  Value buffer = b.create<memref::AllocOp>(
      cast<MemRefType>(source.plainType(/*isTensor=*/false)));
  c.copy(source.value, buffer, source.sizes);
  int64_t size = 0;
  for (unsigned left = b.choices.pick({1, 1, 2}); left > 0; --left) {
    size = std::max<int64_t>(source.sizes[0] + b.choices.between(-3, 3), 1);
    Value given = b.choices.chance(50) ? b.index(size) : Value();
    buffer = b.create<memref::ReallocOp>(
        MemRefType::get(given ? ShapedType::kDynamic : size, source.element()),
        buffer, given);
  }
  b.atScopeEnd([&b, buffer] { b.create<memref::DeallocOp>(buffer); });
  return c.track({buffer, {size}, buffer}).value;
}

/// Calls a function that accesses a container, and returns it.
static Value viewReturned(Containers &c, const Container &source) {
  Operation *callee =
      buildCallee(c.b, source.type(), [&](ValueRange parameters) {
        Container inside = c.track({parameters[0], source.sizes});
        return Values{c.access(inside, c.drawElement(inside)).value};
      });
  return c.view(source, callWith(c.b, callee, source.value, /*numTaken=*/1)[0],
                source.sizes);
}

void assay::addViewPieces(GeneratorTable &table) {
  table.addPieces("views buffer-views", {{"slice", 18, viewSlice},
                                         {"expand", 5, viewExpanded},
                                         {"collapse", 6, viewCollapsed},
                                         {"cast", 5, viewCast},
                                         {"reinterpret", 2, viewReinterpreted},
                                         {"transpose", 2, viewTransposed},
                                         {"reallocate", 1, viewReallocated}});
  table.addPieces("buffer-views", {{"reshape", 4, viewReshaped},
                                   {"reallocate", 12, viewReallocated},
                                   {"return", 4, viewReturned}});
}
