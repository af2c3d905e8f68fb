// Pieces of the `vector` ops that only move lanes.

#include "dialects/vector/Dialect.h"
#include "dialects/vector/pieces/VectorValues.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

/// Lifts a piece for vectors of at least `MinRank` dimensions to any type.
template <Value (*Build)(VectorValues &, VectorType), int64_t MinRank>
static Value ofRank(VectorValues &v, Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.getRank() >= MinRank ? Build(v, vector) : Value();
}

static Value moveByBroadcast(VectorValues &v, VectorType type) {
  Sizes sizes(type.getShape().drop_front(v.choices.below(type.getRank() + 1)));
  for (int64_t &size : sizes)
    if (v.choices.chance(30))
      size = 1;
  Value source = sizes.empty() && !v.choices.chance(25)
                     ? v.get(type.getElementType())
                     : v.get(sizes, type.getElementType());
  return v.b.compute("vector.broadcast", source, type);
}

/// Other sizes with the same product.
static Sizes regroup(Choices &choices, Sizes sizes) {
  if (choices.chance(55)) {
    int64_t rest = computeProduct(sizes);
    sizes.clear();
    for (unsigned more = choices.below(3); more > 0; --more) {
      int64_t factor = factorNear(rest, choices.between(2, 4));
      sizes.push_back(factor);
      rest /= factor;
    }
    sizes.push_back(rest);
  }
  llvm::erase_if(sizes,
                 [&](int64_t size) { return size == 1 && choices.chance(70); });
  if (choices.chance(45))
    sizes.insert(sizes.begin() + choices.below(sizes.size() + 1), 1);
  return sizes;
}

static Value moveByShapeCast(VectorValues &v, VectorType type) {
  Value source =
      v.get(regroup(v.choices, lanesOf(type)), type.getElementType());
  return v.b.compute("vector.shape_cast", source, type);
}

static Value moveByTranspose(VectorValues &v, VectorType type) {
  SmallVector<int64_t> order = drawPermutation(v.choices, type.getRank());
  Value source =
      v.get(applyPermutation(type.getShape(), invertPermutationVector(order)),
            type.getElementType());
  return v.b.create<vector::TransposeOp>(source, order);
}

/// A position in each of `sizes`. -1 gives poison.
static SmallVector<OpFoldResult> drawLanePosition(VectorValues &v,
                                                  ArrayRef<int64_t> sizes) {
  ProgramBuilder &b = v.b;
  SmallVector<OpFoldResult> position;
  for (int64_t size : sizes) {
    if (v.choices.chance(12))
      position.push_back(b.bounded(b.ops.getIndexType(), size));
    else if (v.choices.chance(8))
      position.push_back(b.index(v.choices.below(size)));
    else if (v.choices.chance(20) && b.risks())
      position.push_back(b.ops.getIndexAttr(-1));
    else
      position.push_back(b.ops.getIndexAttr(v.choices.below(size)));
  }
  return position;
}

static Value moveByExtract(VectorValues &v, Type type) {
  Sizes inner = lanesOf(type);
  if (isa<VectorType>(type) && inner.empty())
    return nullptr;
  Sizes outer = v.drawSizes(inner.empty() ? v.choices.weighted({1, 5, 5, 2})
                                          : v.choices.pick({1, 1, 1, 2}));
  Sizes whole = outer;
  whole.append(inner);
  Value source = v.get(whole, getElementTypeOrSelf(type));
  return v.b.create<vector::ExtractOp>(source, drawLanePosition(v, outer));
}

/// A chain of insertions, which may overwrite each other or the whole.
static Value moveByInsert(VectorValues &v, VectorType type) {
  Value whole = v.get(type);
  for (unsigned left = v.choices.pick({1, 1, 2, 4}); left > 0; --left) {
    int64_t count =
        type.getRank() == 0 ? 0 : v.choices.between(1, type.getRank());
    ArrayRef<int64_t> inner = type.getShape().drop_front(count);
    Value part = inner.empty() ? v.get(type.getElementType())
                               : v.get(inner, type.getElementType());
    whole = v.b.create<vector::InsertOp>(
        part, whole, drawLanePosition(v, type.getShape().take_front(count)));
  }
  return whole;
}

static Value moveByStridedExtract(VectorValues &v, VectorType type) {
  Sizes whole = lanesOf(type), offsets(v.choices.between(1, type.getRank()));
  for (auto [offset, size] : llvm::zip(offsets, whole)) {
    offset = v.choices.pick({0, 1, 0, 2});
    size += offset + v.choices.below(2);
  }
  return v.b.create<vector::ExtractStridedSliceOp>(
      v.get(whole, type.getElementType()), offsets,
      type.getShape().take_front(offsets.size()), Sizes(offsets.size(), 1));
}

static Value moveByStridedInsert(VectorValues &v, VectorType type) {
  size_t dropped = v.choices.below(type.getRank());
  Sizes part, offsets;
  for (auto [dimension, whole] : llvm::enumerate(type.getShape())) {
    int64_t size = 1;
    if (dimension >= dropped)
      size = part.emplace_back(whole - v.choices.below(whole));
    offsets.push_back(v.choices.below(whole - size + 1));
  }
  Value source = v.get(part, type.getElementType());
  return v.b.create<vector::InsertStridedSliceOp>(source, v.get(type), offsets,
                                                  Sizes(part.size(), 1));
}

static Value moveByShuffle(VectorValues &v, VectorType type) {
  bool ofScalars = type.getRank() == 1 && v.choices.chance(8);
  SmallVector<Value> sources;
  int64_t rows = 0;
  while (sources.size() < 2) {
    Sizes sizes = ofScalars ? Sizes() : lanesOf(type);
    if (!ofScalars && v.choices.chance(60))
      sizes[0] = v.drawSize();
    rows += ofScalars ? 1 : sizes[0];
    sources.push_back(v.get(sizes, type.getElementType()));
  }
  // Runs and alternations are what folders look for.
  Sizes picks(type.getDimSize(0));
  unsigned form = v.choices.weighted({3, 1, 1});
  int64_t start = v.choices.chance(50) ? v.choices.below(rows) : 0;
  for (auto [row, pick] : llvm::enumerate(picks)) {
    pick = form == 0   ? v.choices.below(rows)
           : form == 1 ? (start + row) % rows
                       : (row / 2 + row % 2 * (rows / 2)) % rows;
    if (v.b.risks())
      pick = -1;
  }
  return v.b.compute("vector.shuffle", sources, type,
                     {{"mask", v.b.ops.getDenseI64ArrayAttr(picks)}});
}

static Value moveByInterleave(VectorValues &v, VectorType type) {
  Sizes sizes = lanesOf(type);
  if (sizes.back() % 2 != 0 || v.choices.chance(35)) {
    sizes.back() *= 2;
    Operation *halves =
        v.b.create("vector.deinterleave", v.get(sizes, type.getElementType()),
                   {type, type});
    unsigned wanted = v.choices.below(2);
    v.b.offer(halves->getResult(1 - wanted));
    return halves->getResult(wanted);
  }
  sizes.back() /= 2;
  if (sizes == Sizes{1} && v.choices.chance(50))
    sizes.clear();
  Type half = VectorType::get(sizes, type.getElementType());
  return v.b.compute("vector.interleave", {v.get(half), v.get(half)}, type);
}

static Value moveByBitcast(VectorValues &v, VectorType type) {
  if (type.getElementType().isIndex())
    return nullptr;
  Sizes sizes = lanesOf(type);
  int64_t bits = type.getElementTypeBitWidth();
  int64_t width = v.choices.pick({32, 16, 8, 64, 4, 8, 2, 1, 24});
  if (sizes.empty()) {
    width = bits;
  } else {
    bits *= sizes.back();
    while (bits % width != 0)
      width /= 2;
    sizes.back() = bits / width;
    if (sizes.back() > 16)
      return nullptr;
  }
  Type lane = v.b.ops.getIntegerType(width);
  if ((width == 16 || width == 32) && v.choices.chance(20))
    lane = width == 16 ? v.b.ops.getF16Type() : v.b.ops.getF32Type();
  return v.b.compute("vector.bitcast", v.get(sizes, lane), type);
}

/// Some lanes of a new vector, in order, from a start on.
static SmallVector<Value> takeLanes(VectorValues &v, Type lane, int64_t count) {
  Sizes sizes = regroup(v.choices, {count});
  int64_t start = 0;
  if (v.choices.chance(35)) {
    sizes.insert(sizes.begin(), 2);
    start = v.choices.between(0, count);
  }
  Value source = v.get(sizes, lane);
  if (v.choices.chance(50)) {
    Operation *all = v.b.create("vector.to_elements", source,
                                SmallVector<Type>(computeProduct(sizes), lane));
    return all->getResults().slice(start, count);
  }
  return llvm::map_to_vector<6>(
      llvm::seq(start, start + count), [&](int64_t position) -> Value {
        return v.b.create<vector::ExtractOp>(
            source, delinearize(position, computeStrides(sizes)));
      });
}

static Value moveByElements(VectorValues &v, Type type) {
  Type lane = getElementTypeOrSelf(type);
  if (lane == type)
    return v.choices.pick(takeLanes(v, lane, v.drawSize()));
  int64_t count = computeProduct(lanesOf(type));
  if (count > 8)
    return nullptr;
  SmallVector<Value> lanes = v.choices.chance(50)
                                 ? takeLanes(v, lane, count)
                                 : SmallVector<Value>(count, v.get(lane));
  unsigned otherPercent = v.choices.pick({0, 20, 80});
  for (Value &value : lanes)
    if (v.choices.chance(otherPercent))
      value = v.choices.chance(50) ? v.choices.pick(lanes) : v.get(lane);
  return v.b.compute("vector.from_elements", lanes, type);
}

void assay::addLaneMovers(GeneratorTable &table) {
  table.addPieces("vector lane-movers",
                  {{"broadcast", 14, ofRank<moveByBroadcast, 0>},
                   {"shape-cast", 12, ofRank<moveByShapeCast, 0>},
                   {"transpose", 12, ofRank<moveByTranspose, 2>},
                   {"extract", 14, moveByExtract},
                   {"insert", 10, ofRank<moveByInsert, 0>},
                   {"strided-extract", 10, ofRank<moveByStridedExtract, 1>},
                   {"strided-insert", 8, ofRank<moveByStridedInsert, 1>},
                   {"shuffle", 7, ofRank<moveByShuffle, 1>},
                   {"interleave", 4, ofRank<moveByInterleave, 1>},
                   {"bitcast", 7, ofRank<moveByBitcast, 0>},
                   {"elements", 7, moveByElements}});
}
