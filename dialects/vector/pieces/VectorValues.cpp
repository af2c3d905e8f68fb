#include "dialects/vector/pieces/VectorValues.h"

#include "generators/builder/Literals.h"
#include "llvm/Support/SaveAndRestore.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace assay;
using namespace mlir;

/// A larger vector is not computed, which keeps its operands from growing on.
static constexpr int64_t maxComputedLanes = 48;

VectorValues::VectorValues(ProgramBuilder &b, Type element)
    : b(b), choices(b.choices),
      element(element ? element : drawElementType(choices, b.context())),
      unitPercent(choices.pick({10, 10, 30, 60})),
      maskPercent(choices.pick({0, 0, 15, 50})) {
  b.context()->loadDialect<vector::VectorDialect>();
  unsigned percent = choices.pick({25, 40, 70});
  for (StringRef group : {"lane-movers", "lane-combiners"})
    llvm::append_range(producers, someOf(choices, piecesNamed(group), percent));
}

int64_t VectorValues::drawSize() {
  return choices.chance(unitPercent) ? 1 : choices.pick({2, 3, 4, 2});
}

Sizes VectorValues::drawSizes(unsigned rank) {
  Sizes sizes(rank);
  for (int64_t &size : sizes)
    size =
        rank == 1 && choices.chance(20) ? choices.pick({8, 6, 5}) : drawSize();
  if (rank > 2)
    sizes[choices.below(rank)] = choices.between(1, 2);
  return sizes;
}

Type VectorValues::drawType() {
  Type lane = choices.chance(10) ? b.ops.getI1Type() : element;
  if (choices.chance(18))
    return lane;
  return VectorType::get(drawSizes(choices.weighted({1, 10, 12, 5})), lane);
}

bool VectorValues::compute() {
  budget = choices.between(1, 4);
  llvm::SaveAndRestore nested(depth, depth + 1);
  Value made = b.produce(last.empty() ? producers : last, {});
  return made && b.define(made);
}

/// The bounds of a mask may lie outside it, on either side.
Value VectorValues::makeMask(VectorType type) {
  Sizes bounds = type.getRank() == 0 ? Sizes{1} : Sizes(type.getShape());
  if (choices.chance(35)) {
    for (int64_t &bound : bounds)
      bound -= choices.chance(60) ? choices.below(bound + 1) : 0;
    if (llvm::is_contained(bounds, 0))
      llvm::fill(bounds, 0);
    return b.compute("vector.constant_mask", {}, type,
                     {{"mask_dim_sizes", b.ops.getDenseI64ArrayAttr(bounds)}});
  }
  unsigned constantPercent = choices.pick({0, 50, 100});
  SmallVector<Value> operands;
  for (int64_t size : bounds) {
    if (choices.chance(constantPercent))
      operands.push_back(
          b.index(choices.chance(40) ? size : choices.between(-1, size + 1)));
    else if (choices.chance(20))
      operands.push_back(b.value(b.ops.getIndexType()));
    else
      operands.push_back(b.bounded(b.ops.getIndexType(), size + 2));
  }
  return b.compute("vector.create_mask", operands, type);
}

Value VectorValues::get(Type type) {
  if (depth == 0)
    budget = choices.pick({0, 1, 2});
  auto vector = dyn_cast<VectorType>(type);
  bool isMask = vector && vector.getElementType().isInteger(1);
  bool isSmall = !vector || (vector.getRank() <= 4 &&
                             vector.getNumElements() <= maxComputedLanes);
  if (budget > 0 && isSmall && choices.chance(isMask ? 40 : 75)) {
    --budget;
    llvm::SaveAndRestore nested(depth, depth + 1);
    if (Value made = b.produce(producers, {type}))
      return b.offer(made);
  }
  if (isMask && choices.chance(70))
    return b.offer(makeMask(vector));
  if (b.risks() && choices.chance(25))
    return b.vocabulary->poison(type);
  return b.value(type);
}

Value VectorValues::perhapsMasked(Operation *op) {
  if (!choices.chance(maskPercent))
    return op->getResult(0);
  auto type = cast<VectorType>(
      cast<vector::MaskableOpInterface>(op).getExpectedMaskType());
  if (type.getRank() == 0)
    return op->getResult(0);
  return vector::maskOperation(b.ops, op, get(type))->getResult(0);
}
