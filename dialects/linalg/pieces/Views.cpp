// Pieces of a chain that only move elements: slices, reshapes and
// concatenations.

#include "dialects/linalg/Dialect.h"
#include "dialects/linalg/pieces/TensorProgram.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace assay;
using namespace mlir;

/// A view is drawn for each operand anew, so views of views must not grow
/// without end.
static std::optional<TensorShape> smallStaticShape(TensorProgram &p,
                                                   const WantedResult &wanted,
                                                   unsigned minRank) {
  constexpr int64_t maxElements = 100;
  std::optional<TensorShape> shape = p.shapeFor(wanted, minRank, 4, true);
  if (!shape || llvm::is_contained(shape->dimensions(), 0) ||
      ShapedType::getNumElements(shape->dimensions()) > maxElements)
    return std::nullopt;
  return shape;
}

static Value produceSlice(TensorProgram &p, const WantedResult &wanted) {
  std::optional<TensorShape> shape = smallStaticShape(p, wanted, 0);
  if (!shape)
    return nullptr;
  Sizes sizes = shape->dimensions(), offsets, strides;
  if (sizes.empty() || p.choices.chance(30))
    sizes.insert(sizes.begin() + p.choices.below(sizes.size() + 1), 1);
  TensorShape whole{{}, shape->element};
  for (int64_t size : sizes) {
    offsets.push_back(p.choices.pick({0, 1, 0, 2}));
    strides.push_back(p.choices.chance(20) ? 2 : 1);
    whole.extents.push_back({offsets.back() + (size - 1) * strides.back() +
                             p.choices.between(1, 2)});
  }
  Value source = p.input(whole);
  Window window(p.b, sizes);
  window.dimensions = shape->dimensions();
  window.offsets = p.perhapsHidden(offsets);
  window.strides = p.perhapsHidden(strides);
  Value view = window.extract(p.b, source);
  return view ? view : p.input(*shape);
}

static Value produceInsertion(TensorProgram &p, const WantedResult &wanted) {
  std::optional<TensorShape> shape = smallStaticShape(p, wanted, 1);
  if (!shape || p.traits.onBuffers)
    return nullptr;
  TensorShape part = *shape;
  SmallVector<int64_t> offsets, strides;
  for (Extent &extent : part.extents) {
    offsets.push_back(p.choices.chance(50) ? p.choices.below(extent.size) : 0);
    strides.push_back(p.choices.chance(20) ? 2 : 1);
    int64_t most = (extent.size - 1 - offsets.back()) / strides.back() + 1;
    extent.size = most - p.choices.below(most);
  }
  Value source = p.exactInput(part);
  Value whole = p.input(*shape);
  Window window(p.b, part.dimensions());
  window.offsets = p.perhapsHidden(offsets);
  window.strides = p.perhapsHidden(strides);
  return window.insert(p.b, source, whole);
}

static Value produceExpansion(TensorProgram &p, const WantedResult &wanted) {
  std::optional<TensorShape> shape = smallStaticShape(p, wanted, 2);
  if (!shape || p.traits.onBuffers)
    return nullptr;
  unsigned first = p.choices.below(shape->rank() - 1);
  TensorShape flat = *shape;
  flat.extents[first].size *= flat.extents[first + 1].size;
  flat.extents.erase(flat.extents.begin() + first + 1);
  return p.b.create<tensor::ExpandShapeOp>(
      RankedTensorType::get(shape->dimensions(), shape->element),
      p.exactInput(flat), joiningAt(shape->rank(), first));
}

static Value produceCollapse(TensorProgram &p, const WantedResult &wanted) {
  std::optional<TensorShape> shape = smallStaticShape(p, wanted, 1);
  if (!shape || p.traits.onBuffers)
    return nullptr;
  unsigned first = p.choices.below(shape->rank());
  TensorShape split = *shape;
  int64_t factor =
      factorNear(split.extents[first].size, p.choices.between(2, 4));
  split.extents[first].size /= factor;
  split.extents.insert(split.extents.begin() + first + p.choices.below(2),
                       {factor});
  return p.b.create<tensor::CollapseShapeOp>(p.exactInput(split),
                                             joiningAt(split.rank(), first));
}

static Value produceConcatenation(TensorProgram &p,
                                  const WantedResult &wanted) {
  std::optional<TensorShape> shape = smallStaticShape(p, wanted, 1);
  if (!shape || p.traits.onBuffers)
    return nullptr;
  unsigned dimension = p.choices.below(shape->rank());
  int64_t size = shape->extents[dimension].size;
  if (size < 2)
    return nullptr;
  TensorShape front = *shape, back = *shape;
  front.extents[dimension].size = p.choices.between(1, size - 1);
  back.extents[dimension].size -= front.extents[dimension].size;
  SmallVector<Value> parts{p.input(front), p.input(back)};
  return p.b.create<tensor::ConcatOp>(dimension, parts);
}

void assay::addChainViews(GeneratorTable &table) {
  table.addPieces("chain-views", {{"slice", 10, produceSlice},
                                  {"insertion", 2, produceInsertion},
                                  {"expansion", 3, produceExpansion},
                                  {"collapse", 3, produceCollapse},
                                  {"concatenation", 1, produceConcatenation}});
}
