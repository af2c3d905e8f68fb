#include "dialects/enzyme/pieces/Computations.h"

#include "generators/builder/Dimensions.h"
#include "generators/builder/Literals.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

Value assay::accumulate(ProgramBuilder &b, Value sum, Value contribution) {
  StringRef name = isa<FloatType>(getElementTypeOrSelf(sum))
                       ? b.choices.pick({"arith.addf", "arith.addf",
                                         "arith.subf", "arith.mulf"})
                       : b.choices.pick({"arith.addi", "arith.subi",
                                         "arith.xori", "arith.muli"});
  return b.compute(name, {contribution, sum}, sum.getType());
}

Value assay::convertCounter(ProgramBuilder &b, Value counter) {
  Type type = b.pickType([](Type type) { return !isa<VectorType>(type); });
  if (type.isIndex())
    return counter;
  if (type.isInteger())
    return b.create<arith::IndexCastOp>(type, counter);
  Value word = b.create<arith::IndexCastOp>(b.ops.getI64Type(), counter);
  return b.create<arith::SIToFPOp>(type, word);
}

static bool buildAccumulation(ProgramBuilder &b) {
  Type type = b.pickType();
  SmallVector<Value> operands = b.values({type, type});
  b.define(accumulate(b, operands[0], operands[1]));
  return true;
}

static bool buildElementaryFunction(ProgramBuilder &b) {
  Type type = b.pickType([](Type type) { return isa<FloatType>(type); });
  if (!type)
    return false;
  Value operand = b.value(type);
  b.define(b.compute(b.choices.pick({"math.sin", "math.cos", "math.absf"}),
                     operand, type));
  return true;
}

static bool buildIgnoreDerivatives(ProgramBuilder &b) {
  Type type = b.pickType();
  b.define(b.compute("enzyme.ignore_derivatives", b.value(type), type));
  return true;
}

/// Reads a cell of an argument, and perhaps overwrites it, so that the reverse
/// pass cannot read the same value again.
static bool buildArgumentAccess(ProgramBuilder &b) {
  constexpr int64_t numCells = 2;
  Type element = b.types.front();
  Type type = MemRefType::get({numCells}, element);
  Value buffer = b.find([&](Value value) { return value.getType() == type; });
  if (!buffer)
    buffer = b.argument(type);
  Value cell = b.index(b.choices.below(numCells));
  Value old = b.define(b.create<memref::LoadOp>(buffer, cell));
  if (b.choices.chance(60))
    b.create<memref::StoreOp>(accumulate(b, old, b.value(element)), buffer,
                              cell);
  return true;
}

/// The regions use values that are no operands of their op.
static bool buildPureRegions(ProgramBuilder &b) {
  Type type = b.pickType();
  Operation *choice = b.create("scf.if", b.condition(), type, {}, 2);
  for (Region &region : choice->getRegions()) {
    b.enter(b.addBlock(region));
    Value value = b.value(type);
    if (b.choices.chance(60))
      value = accumulate(b, value, b.value(type));
    b.create("scf.yield", value);
    b.leave();
  }
  b.define(choice->getResult(0));
  return true;
}

void assay::enableSweepComputations(ProgramBuilder &b,
                                    const CacheShapes &shapes) {
  bool hasFloats = !b.choices.chance(25);
  if (hasFloats)
    b.types.push_back(drawFloatType(b.choices, b.context()));
  if (!hasFloats || b.choices.chance(35))
    b.types.push_back(b.choices.chance(20)
                          ? b.ops.getIndexType()
                          : drawIntegerType(b.choices, b.context()));
  if (b.choices.chance(20))
    b.types.push_back(drawFloatType(b.choices, b.context()));
  if (shapes.vectors)
    b.types.push_back(
        VectorType::get({b.choices.between(1, 3)}, b.types.front()));

  // In a loop, one poisoned or undefined iteration would spoil the whole input.
  b.policy.riskPercent = 0;
  b.enable({"accumulation", 30, buildAccumulation});
  b.enableSome(arithPieces(), 60);
  if (shapes.pureRegions)
    b.enable({"pure-regions", 60, buildPureRegions});
  const Piece extras[] = {{"elementary-function", 6, buildElementaryFunction},
                          {"ignore-derivatives", 3, buildIgnoreDerivatives},
                          {"argument-access", 8, buildArgumentAccess}};
  for (const Piece &piece : extras)
    if (b.choices.chance(35))
      b.enable(piece);
}

static void forEachCell(ProgramBuilder &b, ArrayRef<int64_t> shape,
                        function_ref<void(ValueRange)> visit) {
  for (int64_t cell : llvm::seq(computeProduct(shape)))
    visit(indicesOfElement(b, shape, cell));
}

Value assay::packValues(ProgramBuilder &b, bool asTensor, bool mayHideSize) {
  Type element = b.pickType([](Type type) { return !isa<VectorType>(type); });
  SmallVector<int64_t> shape{b.choices.between(1, 3)};
  if (b.choices.chance(25))
    shape.push_back(b.choices.between(1, 2));
  if (asTensor)
    return b.create<tensor::FromElementsOp>(
        RankedTensorType::get(shape, element),
        b.values(SmallVector<Type>(computeProduct(shape), element)));
  SmallVector<int64_t> dimensions = shape;
  SmallVector<Value, 1> sizes;
  if (mayHideSize && b.choices.chance(70))
    sizes.push_back(
        b.index(std::exchange(dimensions.front(), ShapedType::kDynamic)));
  Value buffer =
      b.create<memref::AllocOp>(MemRefType::get(dimensions, element), sizes);
  forEachCell(b, shape, [&](ValueRange indices) {
    b.create<memref::StoreOp>(b.value(element), buffer, indices);
  });
  return buffer;
}

void assay::unpackValues(ProgramBuilder &b, Value packed) {
  auto type = cast<ShapedType>(packed.getType());
  SmallVector<int64_t> shape(type.getShape());
  // A cache may hold buffers of several sizes, so each is asked for its own.
  Value lastRow;
  if (type.isDynamicDim(0)) {
    lastRow = b.binary(IntegerOp::Sub, b.create<memref::DimOp>(packed, 0), 1);
    shape.front() = 1;
  }
  forEachCell(b, shape, [&](SmallVector<Value> indices) {
    if (lastRow)
      indices.front() = lastRow;
    if (isa<TensorType>(type))
      b.define(b.create<tensor::ExtractOp>(packed, indices));
    else
      b.define(b.create<memref::LoadOp>(packed, indices));
  });
  if (isa<MemRefType>(type))
    b.create<memref::DeallocOp>(packed);
}
