// Programs of affine expressions, for the passes that fold and expand them.

#include "fuzz-targets/targets/Programs.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace assay;
using namespace mlir;

/// Maps have two dimensions and two symbols. The second symbol is positive, so
/// that it can divide.
static AffineExpr drawAffineExpr(ProgramBuilder &b, unsigned depth,
                                 bool isSymbolic = false) {
  Choices &choices = b.choices;
  if (depth == 0 || choices.chance(15)) {
    unsigned leaf = choices.below(isSymbolic ? 3 : 6);
    if (leaf == 0)
      return b.ops.getAffineConstantExpr(choices.between(-4, 8));
    return leaf < 3 ? b.ops.getAffineSymbolExpr(leaf - 1)
                    : b.ops.getAffineDimExpr(leaf % 2);
  }
  AffineExpr left = drawAffineExpr(b, depth - 1, isSymbolic);
  AffineExpr divisor =
      choices.chance(30)
          ? b.ops.getAffineSymbolExpr(1)
          : b.ops.getAffineConstantExpr(choices.pick({2, 3, 4, 6, 8, 1}));
  switch (choices.below(8)) {
  case 0:
  case 1:
    return left + drawAffineExpr(b, depth - 1, isSymbolic);
  case 2:
    return left - drawAffineExpr(b, depth - 1, isSymbolic);
  case 3:
    return left * divisor;
  case 4:
    return left * drawAffineExpr(b, depth - 1, /*isSymbolic=*/true);
  case 5:
    return left.floorDiv(divisor);
  case 6:
    return left.ceilDiv(divisor);
  default:
    return left % divisor;
  }
}

void programs::affineArithmetic(ProgramBuilder &b) {
  Choices &choices = b.choices;
  Type index = b.ops.getIndexType();
  b.beginFunction();
  // Narrow arguments keep the expressions from overflowing.
  auto narrow = [&] {
    return b.compute("arith.index_cast", b.argument(b.ops.getI8Type()), index);
  };
  SmallVector<Value> known{narrow(), narrow()};
  Value positive =
      b.binary(IntegerOp::Add, b.binary(IntegerOp::And, narrow(), 7), 1);
  auto any = [&] {
    return choices.chance(15) ? b.index(choices.between(-5, 9))
                              : choices.pick(known);
  };
  auto basis = [&] {
    SmallVector<OpFoldResult> sizes(choices.between(1, 3));
    for (OpFoldResult &size : sizes)
      size = choices.chance(20) ? OpFoldResult(positive)
                                : b.ops.getIndexAttr(choices.between(1, 4));
    return sizes;
  };

  for (unsigned left = choices.between(1, 4); left > 0; --left) {
    Operation *op = nullptr;
    size_t kind = choices.weighted({6, 1, 1, 1, 1});
    if (kind < 3) {
      SmallVector<AffineExpr> results(kind == 0 ? 1 : choices.between(1, 3));
      for (AffineExpr &result : results)
        result = drawAffineExpr(b, choices.between(1, 3));
      const StringRef names[] = {"affine.apply", "affine.min", "affine.max"};
      SmallVector<Value> operands{any(), any(), any(), positive};
      op = b.create(names[kind], operands, index,
                    NamedAttribute("map", AffineMapAttr::get(AffineMap::get(
                                              2, 2, results, b.context()))));
    } else if (kind == 3) {
      op = b.create<affine::AffineDelinearizeIndexOp>(any(), basis(),
                                                      /*hasOuterBound=*/false);
    } else {
      SmallVector<OpFoldResult> sizes = basis();
      SmallVector<Value> indices(sizes.size() + 1);
      std::generate(indices.begin(), indices.end(), any);
      op = b.create<affine::AffineLinearizeIndexOp>(indices, sizes);
    }
    b.defineAll(op->getResults());
    llvm::append_range(known, op->getResults());
  }
  b.endFunction("f");
}
