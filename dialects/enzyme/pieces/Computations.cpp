// The computations between the pushes and pops of a differentiated program.

#include "dialects/arith/pieces/Arithmetic.h"
#include "dialects/enzyme/Dialect.h"
#include "dialects/enzyme/pieces/Sweeps.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Literals.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

static bool buildAccumulation(ProgramBuilder &b) {
  Type type = b.pickType();
  b.define(mixScalars(b, b.values({type, type}), type));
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
    b.create<memref::StoreOp>(mixScalars(b, {b.value(element), old}, element),
                              buffer, cell);
  return true;
}

/// The regions use values that are no operands of their op.
static bool buildPureRegions(ProgramBuilder &b) {
  Type type = b.pickType();
  auto compute = [&](unsigned) {
    SmallVector<Type> terms(1 + b.choices.chance(60), type);
    return Values{mixScalars(b, b.values(terms), type)};
  };
  b.define(buildIf(b, b.condition(), compute)->getResult(0));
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
  b.enable("sweeps.accumulation");
  b.enableSome("arith", 60);
  if (shapes.pureRegions)
    b.enable("sweeps.pure-regions");
  for (Piece &piece : piecesNamed("sweep-extras"))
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

void assay::addSweepPieces(GeneratorTable &table) {
  table.addPieces("sweeps", {{"accumulation", 30, buildAccumulation},
                             {"pure-regions", 60, buildPureRegions}});
  table.addPieces("sweep-extras",
                  {{"function", 6,
                    UniformOps{"math.sin math.cos math.absf",
                               [](Type type) { return type.isFloat(); }, 1}},
                   {"ignore-derivatives", 3,
                    UniformOps{"enzyme.ignore_derivatives", holdsNumbers, 1}},
                   {"argument-access", 8, buildArgumentAccess}});
}
