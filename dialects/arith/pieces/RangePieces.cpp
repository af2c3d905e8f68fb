// Pieces that put an analysis of integer ranges to the test: an op gets
// operands of known ranges, and its result is compared with the value that it
// has at their ends.

#include "dialects/arith/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace assay;
using namespace mlir;

namespace {
/// A value, and a number at an end of its range.
struct Ranged {
  Value value;
  APInt end;
};

enum class OperandRole { Any, Amount, Divisor };
} // namespace

static Value numberOf(ProgramBuilder &b, Type type, const APInt &number) {
  return b.vocabulary->constant(IntegerAttr::get(type, number));
}

static Ranged drawRanged(ProgramBuilder &b, Type type,
                         OperandRole role = OperandRole::Any) {
  bool isAmount = role == OperandRole::Amount;
  unsigned width = integerWidth(type);
  auto draw = [&] {
    return isAmount ? APInt(width, b.choices.below(width))
                    : drawInteger(b.choices, width);
  };
  APInt low = draw(), high = draw();
  // A divisor's range mostly lies on one side of zero.
  bool isFree = role == OperandRole::Any ||
                (role == OperandRole::Divisor && b.choices.chance(15));
  if (role == OperandRole::Divisor) {
    for (APInt *end : {&low, &high})
      *end += end->isZero();
    if (!isFree && low.isNegative() != high.isNegative())
      high = low;
  }
  if (b.choices.chance(30))
    return {numberOf(b, type, low), low};
  bool isSigned = !isAmount && b.choices.chance(60);
  if (isSigned ? low.sgt(high) : low.ugt(high))
    std::swap(low, high);
  Value value = b.value(type);
  if (!isSigned && (isFree || isAmount) && b.choices.chance(30))
    return {b.binary(IntegerOp::And, value, numberOf(b, type, high)), high};
  // Without a bound, the range ends where the type does.
  auto bound = [&](StringRef name, APInt &end, const APInt &limit) {
    if (isFree && b.choices.chance(40))
      end = limit;
    else
      value = b.compute(name, {value, numberOf(b, type, end)}, type);
  };
  bound(isSigned ? "arith.maxsi" : "arith.maxui", low,
        isSigned ? APInt::getSignedMinValue(width) : APInt::getZero(width));
  bound(isSigned ? "arith.minsi" : "arith.minui", high,
        isSigned ? APInt::getSignedMaxValue(width) : APInt::getAllOnes(width));
  return {value, b.choices.chance(50) ? high : low};
}

/// Applies `name`. The op's folder only suggests a number to compare with.
static void probeRange(ProgramBuilder &b, StringRef name,
                       ArrayRef<Ranged> operands, Type type) {
  auto values = llvm::map_to_vector(
      operands, [](const Ranged &operand) { return operand.value; });
  auto ends = llvm::map_to_vector(operands, [](const Ranged &operand) {
    return Attribute(IntegerAttr::get(operand.value.getType(), operand.end));
  });
  Value result =
      b.define(b.vocabulary->withFlags(b.compute(name, values, type)));
  OwningOpRef<Operation *> copy = result.getDefiningOp()->clone();
  SmallVector<OpFoldResult> folded;
  APInt expected = drawInteger(b.choices, integerWidth(type));
  if (succeeded(copy->fold(ends, folded)) && !folded.empty())
    if (auto number = dyn_cast_if_present<IntegerAttr>(
            dyn_cast<Attribute>(folded.front())))
      expected = number.getValue();
  if (b.choices.chance(80))
    b.define(b.vocabulary->compare(
        b.choices.chance(30)
            ? b.choices.pick({Comparison::Sle, Comparison::Sge, Comparison::Ule,
                              Comparison::Uge})
            : Comparison::Eq,
        result, numberOf(b, type, expected)));
}

static bool buildRangedBinary(ProgramBuilder &b) {

  Type type = b.pickType([](Type type) { return type.isSignlessIntOrIndex(); });
  if (!type)
    return false;
  StringRef name = b.choices.pickWord(
      type.isIndex() && b.choices.chance(50)
          ? "index.add index.sub index.mul index.divs index.divu index.rems "
            "index.remu index.ceildivs index.ceildivu index.floordivs "
            "index.and index.or index.xor index.shl index.shrs index.shru "
            "index.maxs index.minu"
          : "arith.addi arith.subi arith.muli arith.divsi arith.divui "
            "arith.remsi arith.remui arith.ceildivsi arith.ceildivui "
            "arith.floordivsi arith.andi arith.ori arith.xori arith.shli "
            "arith.shrsi arith.shrui arith.maxsi arith.minui");
  Ranged left = drawRanged(b, type);
  OperandRole role =
      name.contains(".sh") ? OperandRole::Amount : OperandRole::Any;
  if (name.contains("div") || name.contains("rem"))
    role = OperandRole::Divisor;
  Ranged right = drawRanged(b, type, role);
  probeRange(b, name, {left, right}, type);
  return true;
}

static bool buildRangedCast(ProgramBuilder &b) {
  Type from = b.pickIntegerType(), to = pickCastType(b, from, false);
  bool isSigned = b.choices.chance(50);
  StringRef name = isSigned ? "arith.extsi" : "arith.extui";
  if (from == to || b.choices.chance(30)) {
    to = b.ops.getIndexType();
    name = isSigned ? "arith.index_cast" : "arith.index_castui";
    if (b.choices.chance(50))
      std::swap(from, to);
  } else if (integerWidth(from) > integerWidth(to)) {
    name = "arith.trunci";
  }
  probeRange(b, name, drawRanged(b, from), to);
  return true;
}

void assay::addRangePieces(GeneratorTable &table) {
  table.addPieces("ranges", {{"binary", 40, buildRangedBinary},
                             {"cast", 10, buildRangedCast}});
}
