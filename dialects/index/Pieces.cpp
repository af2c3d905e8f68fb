// Pieces of the `index` dialect.

#include "dialects/index/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"

#include "mlir/Dialect/Index/IR/IndexAttrs.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"

using namespace assay;
using namespace mlir;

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

/// They need `index` among the types.
void assay::addIndexPieces(GeneratorTable &table) {
  auto isIndex = [](Type type) { return type.isIndex(); };
  table.addPieces(
      "index",
      {{"integer", 20,
        UniformOps{"index.add index.sub index.mul index.and index.or index.xor "
                   "index.maxs index.maxu index.mins index.minu",
                   isIndex}},
       {"shift", 6,
        UniformOps{"index.shl index.shrs index.shru", isIndex, 2,
                   pickShiftAmount}},
       {"division", 10,
        UniformOps{"index.divs index.divu index.rems index.remu index.ceildivs "
                   "index.ceildivu index.floordivs",
                   isIndex, 2, pickDivisor}},
       {"comparison", 6, buildIndexComparison},
       {"cast", 8, buildIndexCast},
       {"constant", 5, buildIndexConstant},
       {"sizeof", 1, [](ProgramBuilder &b) {
          b.offer(b.compute("index.sizeof", {}, b.ops.getIndexType()));
          return true;
        }}});
}
