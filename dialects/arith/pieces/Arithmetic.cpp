#include "dialects/arith/pieces/Arithmetic.h"

#include "dialects/arith/Dialect.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace assay;
using namespace mlir;

Value assay::mixScalars(ProgramBuilder &b, ValueRange terms, Type type) {
  Value mixed;
  for (Value next : terms) {
    bool isSigned =
        next.getType().isIndex() || holdsFloats(type) || b.choices.chance(50);
    Value term = b.vocabulary->convert(next, type, isSigned);
    if (mixed && !holdsFloats(getElementTypeOrSelf(type)) &&
        b.choices.chance(30))
      mixed = b.binary(IntegerOp::Mul, mixed, 5);
    StringRef names = holdsFloats(getElementTypeOrSelf(type))
                          ? "arith.subf arith.mulf arith.addf"
                          : "arith.subi arith.addi arith.muli arith.xori";
    mixed = mixed ? b.compute(b.choices.pickWord(names), {mixed, term}, type)
                  : term;
  }
  return mixed ? mixed : b.value(type);
}

StringRef assay::pickCombiner(Choices &choices, Type type) {
  if (!choices.chance(50))
    return holdsFloats(type) ? "arith.addf" : "arith.addi";
  return choices.pickWord(
      holdsFloats(type) ? "arith.mulf arith.maximumf arith.minimumf "
                          "arith.maxnumf arith.minnumf"
                        : "arith.muli arith.xori arith.andi arith.ori "
                          "arith.maxsi arith.minsi arith.maxui arith.minui");
}

Value assay::compareAnyhow(ProgramBuilder &b, Value left, Value right) {
  if (holdsFloats(left.getType()))
    return b.create<arith::CmpFOp>(
        static_cast<arith::CmpFPredicate>(
            b.choices.below(arith::getMaxEnumValForCmpFPredicate() + 1)),
        left, right);
  return b.create<arith::CmpIOp>(
      static_cast<arith::CmpIPredicate>(
          b.choices.below(arith::getMaxEnumValForCmpIPredicate() + 1)),
      left, right);
}

static bool buildExtendedOp(ProgramBuilder &b) {
  Type type = b.pickType(holdsIntegers);
  if (!type)
    return false;
  SmallVector<Value> operands = b.values({type, type});
  StringRef name = b.choices.pick(
      {"arith.addui_extended", "arith.mulsi_extended", "arith.mului_extended"});
  Type second =
      name.contains("add") ? withElement(type, b.ops.getI1Type()) : type;
  b.defineAll(b.create(name, operands, {type, second})->getResults());
  return true;
}

static bool buildArithComparison(ProgramBuilder &b) {
  Type type = b.pickType(holdsNumbers);
  if (!type)
    return false;
  SmallVector<Value> operands = b.values({type, type});
  Value result = compareAnyhow(b, operands[0], operands[1]);
  b.define(b.vocabulary->withFlags(result));
  // A select between the compared values is how programs spell min and max.
  if (b.choices.chance(30))
    b.define(b.vocabulary->select(result, operands[0], operands[1]));
  return true;
}

void assay::addArithPieces(GeneratorTable &table) {
  auto *integers = holdsIntegersOrIndices;
  table.addPieces(
      "arith",
      {{"ring", 20, UniformOps{"arith.addi arith.subi arith.muli", integers}},
       {"bitwise", 10, UniformOps{"arith.xori arith.andi arith.ori", integers}},
       {"min-max", 6,
        UniformOps{"arith.minsi arith.maxsi arith.minui arith.maxui",
                   integers}},
       {"shift", 8,
        UniformOps{"arith.shli arith.shrsi arith.shrui", integers, 2,
                   pickShiftAmount}},
       {"division", 8, UniformOps{arithDivisions, integers, 2, pickDivisor}},
       {"float", 14,
        UniformOps{"arith.addf arith.subf arith.mulf arith.divf arith.remf",
                   holdsFloats}},
       {"float-min-max", 4,
        UniformOps{"arith.minimumf arith.maximumf arith.minnumf arith.maxnumf",
                   holdsFloats}},
       {"negation", 3, UniformOps{"arith.negf", holdsFloats, 1}},
       {"extended", 3, buildExtendedOp},
       {"comparison", 8, buildArithComparison},
       {"select", 8, buildSelect},
       {"conversions", 10, buildConversions}});
}
