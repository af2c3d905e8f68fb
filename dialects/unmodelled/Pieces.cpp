// Products of tiles in the shapes that matrix units have, without which the
// conversions to them do nothing.

#include "dialects/unmodelled/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/ProgramBuilder.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace assay;
using namespace mlir;

static void hardwareTiles(ProgramBuilder &b) {
  Choices &choices = b.choices;
  b.context()->loadDialect<vector::VectorDialect>();
  bool isScalable = choices.chance(40);
  Type narrow = b.ops.getF16Type(), wide = b.ops.getF32Type();
  Type element = isScalable || choices.chance(50) ? wide : narrow;
  int64_t rows =
              isScalable ? choices.pick({4, 4, 8}) : choices.pick({16, 16, 8}),
          columns = isScalable ? 4 : choices.pick({16, 8});
  auto tileOf = [&](ArrayRef<int64_t> sizes, Type lane) {
    return VectorType::get(sizes, lane,
                           SmallVector<bool>(sizes.size(), isScalable));
  };
  Value start = b.index(0);
  auto read = [&](VectorType type, Value buffer = {}) -> Value {
    if (!buffer)
      buffer = b.argument(
          MemRefType::get(Sizes(type.getRank(), 32), type.getElementType()));
    SmallVector<bool> inBounds(type.getRank(), !choices.chance(15));
    return b.create<vector::TransferReadOp>(
        type, buffer, SmallVector<Value>(type.getRank(), start),
        b.vocabulary->constant(b.ops.getZeroAttr(type.getElementType())),
        inBounds);
  };
  VectorType type = tileOf({rows, columns}, element);
  Value output = b.argument(MemRefType::get({32, 32}, element));
  Value tile = choices.chance(70)
                   ? read(type, output)
                   : b.vocabulary->constant(b.ops.getZeroAttr(type));
  for (int64_t count = choices.between(1, 2); count > 0; --count) {
    if (isScalable) {
      Value column =
          b.vocabulary->convert(read(tileOf(rows, narrow)), tileOf(rows, wide));
      Value row = b.vocabulary->convert(read(tileOf(columns, narrow)),
                                        tileOf(columns, wide));
      tile = b.create<vector::OuterProductOp>(column, row, tile);
      continue;
    }
    constexpr int64_t depth = 16;
    AffineExpr i, j, k;
    bindDims(b.context(), i, j, k);
    bool isTransposed = choices.chance(50);
    Value left = read(tileOf({rows, depth}, narrow));
    Value right = read(isTransposed ? tileOf({columns, depth}, narrow)
                                    : tileOf({depth, columns}, narrow));
    SmallVector<AffineExpr> ofRight{k, j};
    if (isTransposed)
      std::swap(ofRight[0], ofRight[1]);
    using Loop = vector::IteratorType;
    tile = b.create<vector::ContractionOp>(
        left, right, tile,
        ArrayRef<ArrayRef<AffineExpr>>{{i, k}, ofRight, {i, j}},
        ArrayRef{Loop::parallel, Loop::parallel, Loop::reduction});
  }
  if (choices.chance(25))
    tile = b.compute("arith.addf", {tile, read(type)}, type);
  if (rows == columns && choices.chance(25))
    tile = b.create<vector::TransposeOp>(tile, ArrayRef<int64_t>{1, 0});
  b.create<vector::TransferWriteOp>(tile, output, ValueRange{start, start},
                                    ArrayRef{true, true});
  b.endEntry();
}

void assay::addUnmodelledPieces(GeneratorTable &table) {
  table.addKind("hardware-tiles", hardwareTiles);
}
