// The pieces of LLZK programs that compute with scalars.

#include "dialects/llzk/Dialect.h"
#include "dialects/llzk/pieces/ArrayVocabulary.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"

using namespace assay;
using namespace mlir;

/// One of the ops `names`, on `count` values of `type`.
static bool buildUniformOp(ProgramBuilder &b, Type type, unsigned count,
                           std::initializer_list<StringRef> names) {
  SmallVector<Value> operands = b.values(SmallVector<Type>(count, type));
  b.define(b.compute(b.choices.pick(names), operands, type));
  return true;
}

static bool buildRingOp(ProgramBuilder &b) {
  Type felt = ArrayVocabulary::of(b).felt;
  if (b.choices.chance(15))
    return buildUniformOp(b, felt, 1, {"felt.neg"});
  return buildUniformOp(b, felt, 2, {"felt.add", "felt.sub", "felt.mul"});
}

static bool buildFeltDivision(ProgramBuilder &b) {
  Type felt = ArrayVocabulary::of(b).felt;
  if (b.choices.chance(15))
    return buildUniformOp(b, felt, 1, {"felt.inv"});
  return buildUniformOp(b, felt, 2,
                        {"felt.div", "felt.div", "felt.uintdiv", "felt.sintdiv",
                         "felt.umod", "felt.smod"});
}

static bool buildFeltBits(ProgramBuilder &b) {
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  if (b.choices.chance(15))
    return buildUniformOp(b, words.felt, 1, {"felt.bit_not"});
  if (b.choices.chance(50))
    return buildUniformOp(b, words.felt, 2,
                          {"felt.bit_and", "felt.bit_or", "felt.bit_xor"});
  Value base = b.value(words.felt);
  Value amount = words.literal(
      APInt(16, b.choices.below(words.prime.getActiveBits() + 2)));
  b.define(b.compute(b.choices.pick({"felt.shl", "felt.shr", "felt.pow"}),
                     {base, amount}, words.felt));
  return true;
}

static bool buildLogic(ProgramBuilder &b) {
  if (b.choices.chance(50)) {
    b.define(ArrayVocabulary::of(b).compareFelts());
    return true;
  }
  if (b.choices.chance(25))
    return buildUniformOp(b, b.ops.getI1Type(), 1, {"bool.not"});
  return buildUniformOp(b, b.ops.getI1Type(), 2,
                        {"bool.and", "bool.or", "bool.xor"});
}

static bool buildFeltCast(ProgramBuilder &b) {
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  Type from = b.choices.pick<Type>(
      {b.ops.getIndexType(), b.ops.getI1Type(), words.felt});
  Value value =
      b.choices.chance(25) ? words.StandardVocabulary::make(from) : Value();
  if (!value)
    value = b.value(from);
  b.define(words.convertFelt(
      value, b.risks() ? b.choices.pick({"sat", "wrap", "trunc"}) : "assert"));
  return true;
}

static bool buildScalarNondet(ProgramBuilder &b) {
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  if (words.unwrittenPercent == 0)
    return false;
  b.define(b.compute("llzk.nondet", {}, words.felt));
  return true;
}

void assay::addFeltPieces(GeneratorTable &table) {
  auto isIndex = [](Type type) { return type.isIndex(); };
  table.addPieces(
      "felt",
      {{"ring", 14, buildRingOp},
       {"division", 1, buildFeltDivision},
       {"bits", 1, buildFeltBits},
       {"logic", 3, buildLogic},
       {"cast", 4, buildFeltCast},
       {"nondet", 2, buildScalarNondet},
       {"index", 3, UniformOps{"arith.addi arith.subi arith.muli", isIndex}}});
}
