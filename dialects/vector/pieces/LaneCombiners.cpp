// Pieces of arithmetic on vectors, and of their reductions and products.

#include "dialects/arith/pieces/Arithmetic.h"
#include "dialects/vector/Dialect.h"
#include "dialects/vector/pieces/VectorValues.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace assay;
using namespace mlir;
using vector::CombiningKind;

static Value combineLanewise(VectorValues &v, Type type) {
  ProgramBuilder &b = v.b;
  if (v.choices.chance(15)) {
    Value condition = v.choices.chance(25)
                          ? b.condition()
                          : v.get(withElement(type, b.ops.getI1Type()));
    return b.compute("arith.select", {condition, v.get(type), v.get(type)},
                     type);
  }
  if (holdsFloats(type) && isa<VectorType>(type) && v.choices.chance(25))
    return b.compute("vector.fma", {v.get(type), v.get(type), v.get(type)},
                     type);
  StringRef name =
      holdsFloats(type)
          ? v.choices.pick(
                {"arith.mulf", "arith.addf", "arith.subf", "arith.maximumf"})
          : v.choices.pick({"arith.muli", "arith.addi", "arith.subi",
                            "arith.muli", "arith.andi", "arith.maxsi"});
  return b.vocabulary->withFlags(
      b.compute(name, {v.get(type), v.get(type)}, type));
}

/// 0, 1, 2 and so on along the last dimension.
static Value combineSteps(VectorValues &v, Type type) {
  Sizes sizes = lanesOf(type);
  if (sizes.empty() || holdsFloats(type))
    return nullptr;
  Type index = v.b.ops.getIndexType();
  Value steps =
      v.b.compute("vector.step", {}, VectorType::get(sizes.back(), index));
  if (sizes.size() > 1)
    steps = v.b.compute("vector.broadcast", steps, withElement(type, index));
  return v.b.vocabulary->convert(steps, type, /*isSigned=*/true);
}

static Value combineByComparison(VectorValues &v, Type type) {
  if (!getElementTypeOrSelf(type).isInteger(1))
    return nullptr;
  Type compared = withElement(type, v.element), index = v.b.ops.getIndexType();
  Value left, right;
  if (!lanesOf(type).empty() && v.choices.chance(50)) {
    left = combineSteps(v, withElement(type, index));
    right = v.b.integer(left.getType(),
                        v.choices.between(-1, lanesOf(type).back() + 1));
    if (v.choices.chance(30))
      std::swap(left, right);
  } else {
    left = v.get(compared);
    right = v.get(compared);
  }
  return compareAnyhow(v.b, left, right);
}

/// `type`, extended or truncated from lanes of another width.
static Value combineByConversion(VectorValues &v, Type type) {
  ProgramBuilder &b = v.b;
  Type to = getElementTypeOrSelf(type);
  Type from = b.ops.getIntegerType(v.choices.pick({8, 4, 16, 32, 1, 2, 64}));
  if (to.isF32() && v.choices.chance(50))
    from = b.ops.getF16Type();
  if (from == to)
    return nullptr;
  Value source = v.get(withElement(type, from));
  return b.vocabulary->convert(source, type, v.choices.chance(50));
}

static NamedAttribute drawCombiningKind(VectorValues &v, Type type,
                                        unsigned sumPercent) {
  CombiningKind kind = CombiningKind::ADD;
  if (!v.choices.chance(sumPercent))
    kind =
        holdsFloats(type)
            ? v.choices.pick({CombiningKind::MUL, CombiningKind::MINNUMF,
                              CombiningKind::MAXNUMF, CombiningKind::MINIMUMF,
                              CombiningKind::MAXIMUMF})
            : v.choices.pick({CombiningKind::MUL, CombiningKind::MINUI,
                              CombiningKind::MINSI, CombiningKind::MAXUI,
                              CombiningKind::MAXSI, CombiningKind::AND,
                              CombiningKind::OR, CombiningKind::XOR});
  return {"kind", vector::CombiningKindAttr::get(v.b.context(), kind)};
}

/// A result without dimensions is a scalar, not a vector of rank zero.
static bool isReducedType(Type type) {
  return !isa<VectorType>(type) || !lanesOf(type).empty();
}

static Value combineByReduction(VectorValues &v, Type type) {
  if (isa<VectorType>(type))
    return nullptr;
  SmallVector<Value> operands{v.get(v.drawSizes(!v.choices.chance(5)), type)};
  if (v.choices.chance(50))
    operands.push_back(v.get(type));
  return v.perhapsMasked(v.b.create("vector.reduction", operands, type,
                                    drawCombiningKind(v, type, 30)));
}

static Value combineByMultiReduction(VectorValues &v, Type type) {
  if (!isReducedType(type))
    return nullptr;
  Sizes sizes = lanesOf(type);
  unsigned count = v.choices.pick({1, 1, 2});
  SmallVector<int64_t> reduced =
      drawPositions(v.choices, sizes.size() + count, count);
  for (int64_t dimension : reduced)
    sizes.insert(sizes.begin() + dimension, v.drawSize());
  if (v.choices.chance(10))
    std::reverse(reduced.begin(), reduced.end());
  SmallVector<Value> operands{v.get(sizes, getElementTypeOrSelf(type)),
                              v.get(type)};
  return v.perhapsMasked(
      v.b.create("vector.multi_reduction", operands, type,
                 {drawCombiningKind(v, type, 45),
                  {"reduction_dims", v.b.ops.getDenseI64ArrayAttr(reduced)}}));
}

static Value combineByContraction(VectorValues &v, Type type) {
  Type lane = getElementTypeOrSelf(type);
  Sizes result = lanesOf(type);
  if (!isReducedType(type) || lane.isIndex() || result.size() > 3)
    return nullptr;
  unsigned numLoops = result.size() + v.choices.pick({1, 1, 1, 2});
  // The first of `order` are the result's loops, and the others reduce.
  SmallVector<int64_t> order = drawOrder(v.choices, numLoops, 30);
  Sizes extents(numLoops);
  SmallVector<Attribute> iterators(numLoops);
  SmallVector<int64_t> used[3];
  for (auto [place, loop] : llvm::enumerate(order)) {
    bool reduces = place >= result.size();
    extents[loop] = reduces ? v.drawSize() : result[place];
    iterators[loop] = vector::IteratorTypeAttr::get(
        v.b.context(), reduces ? vector::IteratorType::reduction
                               : vector::IteratorType::parallel);
    unsigned side = v.choices.chance(25) ? v.choices.below(2) : place % 2;
    used[side].push_back(loop);
    if (reduces || v.choices.chance(20))
      used[1 - side].push_back(loop);
    if (!reduces)
      used[2].push_back(loop);
  }
  if ((lane.isF32() || lane.isInteger(32)) && v.choices.chance(15))
    lane = lane.isF32() ? Type(v.b.ops.getF16Type()) : v.b.ops.getI8Type();
  bool extendsFirst =
      lane != getElementTypeOrSelf(type) && v.choices.chance(60);
  SmallVector<Value> operands;
  for (SmallVector<int64_t> &loops : MutableArrayRef(used).drop_back()) {
    applyPermutationToVector(loops, drawOrder(v.choices, loops.size(), 60));
    Value factor = v.get(
        llvm::map_to_vector(loops, [&](int64_t loop) { return extents[loop]; }),
        lane);
    if (extendsFirst)
      factor = v.b.vocabulary->convert(
          factor, withElement(factor.getType(), laneOf(type)),
          v.choices.chance(50));
    operands.push_back(factor);
  }
  operands.push_back(v.get(type));
  auto maps = llvm::map_to_vector(used, [&](ArrayRef<int64_t> loops) {
    return AffineMap::getMultiDimMapWithTargets(
        numLoops, SmallVector<unsigned>(loops), v.b.context());
  });
  return v.perhapsMasked(
      v.b.create("vector.contract", operands, type,
                 {drawCombiningKind(v, type, 80),
                  {"indexing_maps", v.b.ops.getAffineMapArrayAttr(maps)},
                  {"iterator_types", v.b.ops.getArrayAttr(iterators)}}));
}

static Value combineByOuterProduct(VectorValues &v, Type type) {
  Sizes sizes = lanesOf(type);
  if (sizes.empty() || sizes.size() > 2)
    return nullptr;
  Type lane = getElementTypeOrSelf(type);
  SmallVector<Value> operands{v.get(sizes[0], lane),
                              sizes.size() == 1 ? v.get(lane)
                                                : v.get(sizes[1], lane)};
  if (v.choices.chance(25))
    return v.b.compute("vector.outerproduct", operands, type);
  operands.push_back(v.get(type));
  return v.perhapsMasked(v.b.create("vector.outerproduct", operands, type,
                                    drawCombiningKind(v, type, 50)));
}

static Value combineByScan(VectorValues &v, Type type) {
  Sizes rest = lanesOf(type);
  if (rest.empty())
    return nullptr;
  int64_t dimension = v.choices.below(rest.size());
  rest.erase(rest.begin() + dimension);
  SmallVector<Value> operands{v.get(type),
                              v.get(rest, getElementTypeOrSelf(type))};
  Operation *scan =
      v.b.create("vector.scan", operands, ValueRange(operands).getTypes(),
                 {drawCombiningKind(v, type, 30),
                  {"reduction_dim", v.b.ops.getI64IntegerAttr(dimension)},
                  {"inclusive", v.b.ops.getBoolAttr(v.choices.chance(50))}});
  v.b.define(scan->getResult(1));
  return scan->getResult(0);
}

void assay::addLaneCombiners(GeneratorTable &table) {
  table.addPieces("vector lane-combiners",
                  {{"lanewise", 14, combineLanewise},
                   {"step", 2, combineSteps},
                   {"comparison", 10, combineByComparison},
                   {"conversion", 7, combineByConversion},
                   {"reduction", 10, combineByReduction},
                   {"multi-reduction", 7, combineByMultiReduction},
                   {"contraction", 6, combineByContraction},
                   {"outer-product", 4, combineByOuterProduct},
                   {"scan", 2, combineByScan}});
}
