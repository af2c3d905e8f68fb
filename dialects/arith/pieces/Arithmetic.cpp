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
  for (Value result : b.create(name, operands, {type, second})->getResults())
    b.choices.chance(20) ? b.offer(result) : b.define(result);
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

/// Two values, each through the same op, and then into one.
static bool buildTwins(ProgramBuilder &b) {
  Type type = b.pickType(holdsNumbers);
  if (!type)
    return false;
  bool isFloat = holdsFloats(type), negates = isFloat && b.choices.chance(50),
       isSigned = b.choices.chance(50);
  Type from =
      negates ? type : pickCastType(b, type, isFloat && b.choices.chance(50));
  if (isFloat && holdsFloats(from) && integerWidth(from) == integerWidth(type))
    from = type;
  Value twins[2];
  for (Value &twin : twins)
    twin = negates ? b.compute("arith.negf", b.value(type), type)
                   : b.vocabulary->convert(b.value(from), type, isSigned);
  if (b.choices.chance(20))
    twins[1] = b.vocabulary->make(type);
  if (b.choices.chance(30))
    return bool(b.define(compareAnyhow(b, twins[0], twins[1])));
  StringRef names =
      isFloat ? "arith.mulf arith.divf arith.addf"
              : "arith.andi arith.ori arith.xori arith.muli arith.addi";
  return bool(b.define(b.compute(b.choices.pickWord(names), twins, type)));
}

/// A few ops of one or two kinds on a few values, so that each feeds the next.
static void buildIdioms(ProgramBuilder &b) {
  b.types = {b.choices.chance(20)   ? drawFloatType(b.choices, b.context())
             : b.choices.chance(15) ? b.ops.getI1Type()
                                    : drawIntegerType(b.choices, b.context())};
  if (b.choices.chance(15))
    b.types.push_back(b.ops.getIndexType());
  b.policy.constantPercent = b.choices.pick({20, 40});
  b.policy.maxArguments = 3;
  Pieces pieces = piecesNamed("arith");
  for (int count = b.choices.pick({1, 2, 2, 3}); count > 0; --count)
    b.enable(b.choices.pick(pieces));
  b.enable("arith.ring", 20);
  b.fillEntry(2, 6);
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
       {"conversions", 10, buildConversions},
       {"twins", 4, buildTwins}});
  table.addKind("idioms", buildIdioms);
}
