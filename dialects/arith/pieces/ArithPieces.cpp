// Pieces of the `arith` dialect.

#include "generators/builder/Operands.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace assay;
using namespace mlir;

Value assay::withArithFlags(ProgramBuilder &b, Value value) {
  if (!b.risks())
    return value;
  Operation *op = value.getDefiningOp();
  if (auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    auto flags =
        static_cast<arith::IntegerOverflowFlags>(b.choices.between(1, 3));
    op->setAttr(wraps.getIntegerOverflowAttrName(),
                arith::IntegerOverflowFlagsAttr::get(b.context(), flags));
  } else if (auto fast = dyn_cast<arith::ArithFastMathInterface>(op)) {
    auto flags = static_cast<arith::FastMathFlags>(
        b.choices.below(static_cast<unsigned>(arith::FastMathFlags::fast) + 1));
    op->setAttr(fast.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(b.context(), flags));
  } else if (isa<arith::DivSIOp, arith::DivUIOp, arith::ShRSIOp,
                 arith::ShRUIOp>(op)) {
    op->setAttr("isExact", b.ops.getUnitAttr());
  }
  return value;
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
  Type type = b.pickType([](Type type) {
    return holdsIntegersOrIndices(type) || holdsFloats(type);
  });
  if (!type)
    return false;
  SmallVector<Value> operands = b.values({type, type});
  Value result = compareAnyhow(b, operands[0], operands[1]);
  b.define(withArithFlags(b, result));
  // A select between the compared values is how programs spell min and max.
  if (b.choices.chance(30))
    b.define(b.vocabulary.select(b, result, operands[0], operands[1]));
  return true;
}

static bool buildArithSelect(ProgramBuilder &b) {
  if (b.types.empty())
    return false;
  Type type = b.pickType();
  Value condition = isa<VectorType>(type) && b.choices.chance(50)
                        ? b.value(withElement(type, b.ops.getI1Type()))
                        : b.condition();
  SmallVector<Value> arms = b.values({type, type});
  b.define(b.vocabulary.select(b, condition, arms[0], arms[1]));
  return true;
}

/// The op that converts `from` to `to`; empty if there is none.
static StringRef pickArithCast(ProgramBuilder &b, Type from, Type to) {
  bool isSigned = b.choices.chance(50);
  bool fromFloat = holdsFloats(from), toFloat = holdsFloats(to);
  if (getElementTypeOrSelf(from).isIndex() ||
      getElementTypeOrSelf(to).isIndex()) {
    if (fromFloat || toFloat || from == to)
      return "";
    return isSigned ? "arith.index_cast" : "arith.index_castui";
  }
  unsigned fromWidth = integerWidth(from), toWidth = integerWidth(to);
  if (fromWidth == toWidth && (fromFloat == toFloat || b.choices.chance(50)))
    return "arith.bitcast";
  if (fromFloat && toFloat)
    return fromWidth < toWidth ? "arith.extf" : "arith.truncf";
  if (toFloat)
    return isSigned ? "arith.sitofp" : "arith.uitofp";
  if (fromFloat)
    return !b.risks() ? "" : isSigned ? "arith.fptosi" : "arith.fptoui";
  if (fromWidth > toWidth)
    return "arith.trunci";
  return isSigned ? "arith.extsi" : "arith.extui";
}

/// A chain of conversions, which tends to come back to where it began.
static bool buildArithCasts(ProgramBuilder &b) {
  Type first = b.pickType([](Type type) {
    return holdsIntegersOrIndices(type) || holdsFloats(type);
  });
  if (!first)
    return false;
  Value start = b.value(first), current = start;
  for (int64_t left = b.choices.between(1, 3); left > 0; --left) {
    Type from = current.getType();
    Type to = first;
    if (from == first || b.choices.chance(40))
      to = b.choices.chance(15)
               ? withElement(from, b.ops.getIndexType())
               : pickCastType(b, from,
                              b.choices.chance(holdsFloats(from) ? 60 : 15));
    StringRef name = pickArithCast(b, from, to);
    if (!name.empty())
      current = b.define(withArithFlags(b, b.compute(name, current, to)));
  }
  return true;
}

static bool buildNegation(ProgramBuilder &b) {
  Type type = b.pickType(holdsFloats);
  if (!type)
    return false;
  b.define(withArithFlags(b, b.compute("arith.negf", b.value(type), type)));
  return true;
}

ArrayRef<Piece> assay::arithPieces() {
  static constexpr StringLiteral ring[] = {"arith.addi", "arith.subi",
                                           "arith.muli"};
  static constexpr StringLiteral bitwise[] = {"arith.xori", "arith.andi",
                                              "arith.ori"};
  static constexpr StringLiteral extremes[] = {"arith.minsi", "arith.maxsi",
                                               "arith.minui", "arith.maxui"};
  static constexpr StringLiteral shifts[] = {"arith.shli", "arith.shrsi",
                                             "arith.shrui"};
  static constexpr StringLiteral divisions[] = {
      "arith.divsi",     "arith.divui",     "arith.remsi",     "arith.remui",
      "arith.ceildivsi", "arith.ceildivui", "arith.floordivsi"};
  static constexpr StringLiteral field[] = {
      "arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.remf"};
  static constexpr StringLiteral floatExtremes[] = {
      "arith.minimumf", "arith.maximumf", "arith.minnumf", "arith.maxnumf"};
  auto *integers = holdsIntegersOrIndices;
  static const Piece pieces[] = {
      binaryPiece<withArithFlags>("arith-ring", 20, integers, ring,
                                  pickAnyOperand),
      binaryPiece<withArithFlags>("arith-bitwise", 10, integers, bitwise,
                                  pickAnyOperand),
      binaryPiece<withArithFlags>("arith-min-max", 6, integers, extremes,
                                  pickAnyOperand),
      binaryPiece<withArithFlags>("arith-shift", 8, integers, shifts,
                                  pickShiftAmount),
      binaryPiece<withArithFlags>("arith-division", 8, integers, divisions,
                                  pickDivisor),
      binaryPiece<withArithFlags>("arith-float", 14, holdsFloats, field,
                                  pickAnyOperand),
      binaryPiece<withArithFlags>("arith-float-min-max", 4, holdsFloats,
                                  floatExtremes, pickAnyOperand),
      {"arith-negation", 3, buildNegation},
      {"arith-extended", 3, buildExtendedOp},
      {"arith-comparison", 8, buildArithComparison},
      {"arith-select", 8, buildArithSelect},
      {"arith-casts", 10, buildArithCasts},
  };
  return pieces;
}
