// Kinds of program: affine expressions, for the passes that fold and expand
// them, and loop nests.

#include "dialects/affine/Dialect.h"
#include "dialects/affine/pieces/NestProgram.h"
#include "generators/builder/GeneratorTable.h"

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

static void affineArithmetic(ProgramBuilder &b) {
  Choices &choices = b.choices;
  Type index = b.ops.getIndexType();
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
  b.endEntry();
}

static void buildNestsOf(ProgramBuilder &b, LoopKind kind,
                         ArrayRef<unsigned> counts) {
  unsigned count = b.choices.pick(counts);
  // Most odd loops are not fused, so several nests get fewer of them.
  NestTraits traits = NestTraits::draw(b.choices, count > 1 ? 35 : 100);
  if (count > 1) {
    traits.stages = b.choices.chance(80);
    traits.temporaries |= b.choices.chance(40);
    traits.vectorAccesses |= kind == LoopKind::Parallel && b.choices.chance(15);
    traits.privateCopies =
        b.choices.chance(kind == LoopKind::Parallel ? 75 : 10);
  }
  traits.pieces = b.choices.chance(15);
  if (traits.pieces)
    b.enableSome("arith");
  NestProgram(b, traits).buildNests(kind, count);
  b.endEntry();
}

void assay::addAffinePrograms(GeneratorTable &table) {
  auto addNests = [&](StringRef name, LoopKind kind,
                      const std::vector<unsigned> &counts) {
    table.addKind(name,
                  [=](ProgramBuilder &b) { buildNestsOf(b, kind, counts); });
  };
  addNests("affine-nest", LoopKind::AffineFor, {1});
  addNests("affine-nests", LoopKind::AffineFor, {2, 2, 3});
  addNests("affine-parallel-nests", LoopKind::AffineParallel, {1, 2});
  addNests("for-nests", LoopKind::For, {1, 2});
  addNests("parallel-nests", LoopKind::Parallel, {2, 2, 1, 3, 2, 2});
  addNests("forall-nests", LoopKind::Forall, {1});
  table.addKind("affine-arithmetic", affineArithmetic);
}
