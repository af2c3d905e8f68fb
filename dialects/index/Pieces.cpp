// Pieces of the `index` dialect.

#include "generators/builder/Pieces.h"
#include "generators/builder/Operands.h"

#include "mlir/Dialect/Index/IR/IndexAttrs.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"

using namespace assay;
using namespace mlir;

static Value withoutFlags(ProgramBuilder &, Value value) { return value; }

static bool buildIndexComparison(ProgramBuilder &b) {
  b.context()->getOrLoadDialect<index::IndexDialect>();
  Type type = b.ops.getIndexType();
  auto predicate = index::IndexCmpPredicateAttr::get(
      b.context(), static_cast<index::IndexCmpPredicate>(b.choices.below(
                       index::getMaxEnumValForIndexCmpPredicate() + 1)));
  b.define(b.compute("index.cmp", b.values({type, type}), b.ops.getI1Type(),
                     {{"pred", predicate}}));
  return true;
}

static bool buildIndexCast(ProgramBuilder &b) {
  Type from = b.ops.getIndexType(), to = b.pickIntegerType();
  if (b.choices.chance(50))
    std::swap(from, to);
  Value operand = b.value(from);
  b.define(
      b.compute(b.choices.pick({"index.casts", "index.castu"}), operand, to));
  return true;
}

static bool buildIndexConstant(ProgramBuilder &b) {
  Type type = b.ops.getIndexType();
  b.offer(b.compute("index.constant", {}, type,
                    {{"value", drawLiteral(b.choices, type)}}));
  return true;
}

ArrayRef<Piece> assay::indexPieces() {
  static constexpr StringLiteral plain[] = {
      "index.add", "index.sub",  "index.mul",  "index.and",  "index.or",
      "index.xor", "index.maxs", "index.maxu", "index.mins", "index.minu"};
  static constexpr StringLiteral shifts[] = {"index.shl", "index.shrs",
                                             "index.shru"};
  static constexpr StringLiteral divisions[] = {
      "index.divs",     "index.divu",     "index.rems",     "index.remu",
      "index.ceildivs", "index.ceildivu", "index.floordivs"};
  constexpr auto binary = binaryPiece<withoutFlags>;
  constexpr auto isIndex = [](Type type) { return type.isIndex(); };
  static const Piece pieces[] = {
      binary("index-integer", 20, isIndex, plain, pickAnyOperand),
      binary("index-shift", 6, isIndex, shifts, pickShiftAmount),
      binary("index-division", 10, isIndex, divisions, pickDivisor),
      {"index-comparison", 6, buildIndexComparison},
      {"index-cast", 8, buildIndexCast},
      {"index-constant", 5, buildIndexConstant},
  };
  return pieces;
}
