// Pieces that put an analysis of integer ranges to the test: an op gets
// operands of known ranges, and its result is compared with the value that it
// has at their ends.

#include "generators/pieces/Operands.h"
#include "generators/pieces/Pieces.h"

using namespace assay;
using namespace mlir;

namespace {
/// A value, and a number at an end of its range.
struct Ranged {
  Value value;
  APInt end;
};
} // namespace

static Value numberOf(ProgramBuilder &b, Type type, const APInt &number) {
  return b.vocabulary.constant(b, IntegerAttr::get(type, number));
}

static Ranged drawRanged(ProgramBuilder &b, Type type, bool isAmount) {
  unsigned width = integerWidth(type);
  auto draw = [&] {
    return isAmount ? APInt(width, b.choices.below(width))
                    : drawInteger(b.choices, width);
  };
  APInt low = draw(), high = draw();
  if (b.choices.chance(30))
    return {numberOf(b, type, low), low};
  bool isSigned = !isAmount && b.choices.chance(60);
  if (isSigned ? low.sgt(high) : low.ugt(high))
    std::swap(low, high);
  Value value = b.value(type);
  if (!isSigned && b.choices.chance(30))
    return {b.binary(IntegerOp::And, value, numberOf(b, type, high)), high};
  // Without a bound, the range ends where the type does.
  auto bound = [&](StringRef name, APInt &end, const APInt &limit) {
    if (!isAmount && b.choices.chance(30))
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
  Value result = b.define(withArithFlags(b, b.compute(name, values, type)));
  OwningOpRef<Operation *> copy = result.getDefiningOp()->clone();
  SmallVector<OpFoldResult> folded;
  APInt expected = drawInteger(b.choices, integerWidth(type));
  if (succeeded(copy->fold(ends, folded)) && !folded.empty())
    if (auto number = dyn_cast_if_present<IntegerAttr>(
            dyn_cast<Attribute>(folded.front())))
      expected = number.getValue();
  if (b.choices.chance(80))
    b.define(b.vocabulary.compare(
        b,
        b.choices.pick({Comparison::Sle, Comparison::Sge, Comparison::Ule,
                        Comparison::Uge, Comparison::Eq}),
        result, numberOf(b, type, expected)));
}

static bool buildRangedBinary(ProgramBuilder &b) {
  // The names of each op in `arith` and in `index`.
  static constexpr StringLiteral names[][2] = {{"addi", "add"},
                                               {"subi", "sub"},
                                               {"muli", "mul"},
                                               {"divsi", "divs"},
                                               {"divui", "divu"},
                                               {"remsi", "rems"},
                                               {"remui", "remu"},
                                               {"ceildivsi", "ceildivs"},
                                               {"ceildivui", "ceildivu"},
                                               {"andi", "and"},
                                               {"ori", "or"},
                                               {"floordivsi", "floordivs"},
                                               {"xori", "xor"},
                                               {"shli", "shl"},
                                               {"shrsi", "shrs"},
                                               {"shrui", "shru"},
                                               {"maxsi", "maxs"},
                                               {"minui", "minu"}};
  Type type = b.pickType([](Type type) { return type.isSignlessIntOrIndex(); });
  if (!type)
    return false;
  const auto &spellings = names[b.choices.below(std::size(names))];
  std::string name = type.isIndex() && b.choices.chance(50)
                         ? "index." + spellings[1].str()
                         : "arith." + spellings[0].str();
  Ranged left = drawRanged(b, type, /*isAmount=*/false);
  Ranged right = drawRanged(b, type, spellings[0].starts_with("sh"));
  if (right.end.isZero() &&
      (spellings[0].contains("div") || spellings[0].contains("rem")))
    right = {b.binary(IntegerOp::Or, right.value, 1), right.end + 1};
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
  probeRange(b, name, drawRanged(b, from, /*isAmount=*/false), to);
  return true;
}

ArrayRef<Piece> assay::rangePieces() {
  static const Piece pieces[] = {{"ranged-binary", 40, buildRangedBinary},
                                 {"ranged-cast", 10, buildRangedCast}};
  return pieces;
}
