// Pieces of the tilable ops that have no indexing maps.

#include "dialects/arith/pieces/Arithmetic.h"
#include "dialects/linalg/Dialect.h"
#include "dialects/linalg/pieces/TensorProgram.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

static Value producePad(TensorProgram &p, const WantedResult &wanted) {
  // A dynamic size could not be told to equal another one less the padding.
  std::optional<TensorShape> shape =
      p.shapeFor(wanted, 1, 4, /*mustBeStatic=*/wanted.extents.has_value());
  if (!shape || p.traits.onBuffers)
    return nullptr;
  ProgramBuilder &b = p.b;
  TensorShape inner = *shape;
  SmallVector<int64_t> low, high;
  for (Extent &extent : inner.extents)
    for (SmallVector<int64_t> *side : {&low, &high}) {
      int64_t room = extent.size - (p.traits.emptyExtents ? 0 : 1);
      side->push_back(std::min<int64_t>(p.choices.pick({1, 0, 2, 0, 3}),
                                        std::max<int64_t>(room, 0)));
      extent.size -= side->back();
    }
  Value source = p.input(inner);
  Value padding = b.value(shape->element);
  SmallVector<OpFoldResult> before = p.perhapsHidden(low);
  SmallVector<OpFoldResult> after = p.perhapsHidden(high);
  auto pad = b.create<tensor::PadOp>(Type(), source, before, after,
                                     /*nofold=*/p.choices.chance(15));
  b.enter(b.addBlock(pad.getRegion(),
                     SmallVector<Type>(shape->rank(), b.ops.getIndexType())));
  if (p.traits.readsPosition && p.choices.chance(50))
    padding = mixScalars(b, pad.getRegion().getArguments(), shape->element);
  else if (p.traits.localConstants)
    padding = b.vocabulary->make(shape->element);
  b.create<tensor::YieldOp>(padding);
  b.leave();
  return p.record(pad);
}

namespace {
/// How the dimensions of a tensor are cut into tiles and ordered.
struct PackLayout {
  SmallVector<int64_t> tiledDimensions;
  /// Empty for the identity.
  SmallVector<int64_t> outerOrder;
};
} // namespace

static PackLayout drawPackLayout(Choices &choices, unsigned rank,
                                 unsigned numTiles) {
  PackLayout layout{drawPermutation(choices, rank)};
  layout.tiledDimensions.truncate(numTiles);
  if (choices.chance(50))
    layout.outerOrder = drawPermutation(choices, rank);
  return layout;
}

/// Casts `packed` so that its last dimensions are static just where the `tiles`
/// are.
static Value matchTiles(TensorProgram &p, Value packed,
                        ArrayRef<OpFoldResult> tiles) {
  SmallVector<int64_t> dimensions(
      cast<ShapedType>(packed.getType()).getShape().drop_back(tiles.size()));
  for (OpFoldResult tile : tiles)
    dimensions.push_back(
        getConstantIntValue(tile).value_or(ShapedType::kDynamic));
  return withDimensions(p.b, packed, dimensions);
}

static Value producePack(TensorProgram &p, const WantedResult &wanted) {
  std::optional<TensorShape> shape =
      p.shapeFor(wanted, wanted.extents ? 2 : p.choices.between(2, 4), 6, true);
  if (!shape || p.traits.onBuffers ||
      llvm::is_contained(shape->dimensions(), 0))
    return nullptr;
  unsigned numTiles = p.choices.between(1, shape->rank() / 2);
  unsigned rank = shape->rank() - numTiles;
  PackLayout layout = drawPackLayout(p.choices, rank, numTiles);
  SmallVector<int64_t> sizes(ArrayRef(shape->dimensions()).take_back(numTiles));

  TensorShape plain = *shape;
  plain.extents.truncate(rank);
  if (!layout.outerOrder.empty())
    applyPermutationToVector(plain.extents,
                             invertPermutationVector(layout.outerOrder));
  std::optional<Value> padding;
  if (p.choices.chance(50))
    padding = p.b.value(shape->element);
  for (auto [dimension, size] : llvm::zip(layout.tiledDimensions, sizes)) {
    int64_t &extent = plain.extents[dimension].size;
    extent = extent * size - (padding ? p.choices.below(size) : 0);
  }
  Value source = p.input(plain);
  SmallVector<OpFoldResult> tiles = p.perhapsHidden(sizes);
  Value init = matchTiles(p, p.destination(*shape, /*isRead=*/false), tiles);
  return p.record(p.b.create<linalg::PackOp>(
      source, init, layout.tiledDimensions, tiles, padding, layout.outerOrder));
}

static Value produceUnpack(TensorProgram &p, const WantedResult &wanted) {
  std::optional<TensorShape> shape = p.shapeFor(wanted, 1, 3, true);
  if (!shape || p.traits.onBuffers)
    return nullptr;
  PackLayout layout = drawPackLayout(p.choices, shape->rank(),
                                     p.choices.between(1, shape->rank()));
  TensorShape packed = *shape;
  SmallVector<int64_t> sizes;
  for (int64_t dimension : layout.tiledDimensions) {
    sizes.push_back(p.choices.pick({2, 3, 2, 4, 1}));
    int64_t &extent = packed.extents[dimension].size;
    extent = llvm::divideCeilSigned(extent, sizes.back());
  }
  if (!layout.outerOrder.empty())
    applyPermutationToVector(packed.extents, layout.outerOrder);
  for (int64_t size : sizes)
    packed.extents.push_back({size});
  SmallVector<OpFoldResult> tiles = p.perhapsHidden(sizes);
  Value source = matchTiles(p, p.input(packed), tiles);
  Value init = p.destination(*shape, /*isRead=*/false);
  return p.record(p.b.create<linalg::UnPackOp>(
      source, init, layout.tiledDimensions, tiles, layout.outerOrder));
}

static Value produceSoftmax(TensorProgram &p, const WantedResult &wanted) {
  std::optional<TensorShape> shape = p.shapeFor(wanted, 1, 4);
  if (!shape || !isa<FloatType>(shape->element))
    return nullptr;
  Value input = p.input(*shape);
  Value init = p.destination(*shape, /*isRead=*/false);
  SmallVector<Type> results(p.traits.onBuffers ? 0 : 1, init.getType());
  return p.record(p.b.create<linalg::SoftmaxOp>(results, input, init,
                                                p.choices.below(shape->rank())),
                  init);
}

void assay::addUnstructuredPieces(GeneratorTable &table) {
  table.addPieces("linalg unstructured", {{"pad", 9, producePad},
                                          {"pack", 7, producePack},
                                          {"unpack", 7, produceUnpack},
                                          {"softmax", 5, produceSoftmax}});
}
