// Pieces of the TOSA ops that work on each element alone.

#include "dialects/tosa/pieces/TosaGraph.h"
#include "generators/builder/Literals.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace assay;
using namespace mlir;

static constexpr StringRef tosaFloats = "f32 f32 f16 bf16 f64",
                           tosaIntegers = "i32 i32 i8 i16 i64",
                           tosaWideNumbers = "f32 i32 f32 i32 f16 bf16 i64 f64";

/// `x` and a partner, in either order.
static SmallVector<Value> tosaPair(TosaGraph &g, Value x) {
  Value y = g.partner(x);
  return g.choices.chance(35) ? SmallVector<Value>{y, x}
                              : SmallVector<Value>{x, y};
}

static Value tosaSum(TosaGraph &g, Value x) {
  return g.emitElementwise(g.choices.pickWord("add sub"),
                           tosaPair(g, g.suited(x, tosaWideNumbers)));
}

static Value tosaMultiply(TosaGraph &g, Value x) {
  x = g.suited(x, "f32 i32 i8 i16 f16 bf16 i64 f64");
  Type element = getElementTypeOrSelf(x);
  SmallVector<Value> operands = tosaPair(g, x);
  int64_t shift = element.isInteger(32) && g.choices.chance(50)
                      ? g.choices.pick({1, 2, 8, 30, 31, 32, 40})
                      : 0;
  // The factor that a shift makes neutral.
  if (shift > 0 && g.choices.chance(30))
    operands = {x, g.remember(g.constant(element, g.sizesOf(x),
                                         [&] { return int64_t{1} << shift; }),
                              g.sizesOf(x))};
  operands.push_back(g.scalar(g.b.ops.getI8Type(), shift));
  return g.emitElementwise("mul", operands, {},
                           element.isInteger(8) || element.isInteger(16)
                               ? g.b.ops.getI32Type()
                               : element);
}

static Value tosaQuotient(TosaGraph &g, Value x) {
  return g.emitElementwise("intdiv", tosaPair(g, g.suited(x, "i32 i32 i64")));
}

static Value tosaExtreme(TosaGraph &g, Value x) {
  return g.emitElementwise(g.choices.pickWord("maximum minimum"),
                           tosaPair(g, g.suited(x, tosaWideNumbers)),
                           g.nanMode());
}

static Value tosaComparison(TosaGraph &g, Value x) {
  return g.emitElementwise(g.choices.pickWord("equal greater greater_equal"),
                           tosaPair(g, g.suited(x, tosaWideNumbers)), {},
                           g.b.ops.getI1Type());
}

static Value tosaSelect(TosaGraph &g, Value x) {
  Sizes sizes = g.sizesOf(x);
  SmallVector<Value> operands = tosaPair(g, x);
  for (int64_t &size : sizes)
    size = g.choices.chance(25) ? 1 : size;
  Value condition = g.operand(g.b.ops.getI1Type(), sizes);
  if (g.choices.chance(30))
    condition = g.emitElementwise("logical_not", condition);
  operands.insert(operands.begin(), condition);
  return g.emitElementwise("select", operands);
}

static Value tosaBits(TosaGraph &g, Value x) {
  bool isLogical = getElementTypeOrSelf(x).isInteger(1) || g.choices.chance(20);
  x = g.suited(x, isLogical ? "i1" : tosaIntegers);
  std::string name = isLogical ? "logical_" : "bitwise_";
  if (g.choices.chance(25))
    return g.emitElementwise(name + "not", x);
  return g.emitElementwise(name + g.choices.pickWord("and or xor").str(),
                           tosaPair(g, x));
}

static Value tosaShift(TosaGraph &g, Value x) {
  x = g.suited(x, tosaIntegers);
  Type element = getElementTypeOrSelf(x);
  int64_t most = integerWidth(element) - 1;
  bool isMasked = g.choices.chance(50);
  Value amount = g.remember(
      g.constant(element, g.sizesOf(x),
                 [&] { return isMasked ? most : g.choices.between(0, most); }),
      g.sizesOf(x));
  if (isMasked)
    amount = g.emitElementwise("bitwise_and", {g.partner(x), amount});
  if (g.choices.chance(50))
    return g.emitElementwise(
        g.choices.pickWord("logical_left_shift logical_right_shift"),
        {x, amount});
  return g.emitElementwise(
      "arithmetic_right_shift", {x, amount},
      {{"round", g.b.ops.getBoolAttr(g.choices.chance(60))}});
}

static Value tosaFunction(TosaGraph &g, Value x) {
  x = g.suited(x, tosaFloats);
  if (g.choices.chance(10))
    return g.emitElementwise("pow", tosaPair(g, x));
  return g.emitElementwise(
      g.choices.pickWord("exp log exp log reciprocal rsqrt ceil floor sin cos "
                         "tanh erf sigmoid"),
      x);
}

static Value tosaSign(TosaGraph &g, Value x) {
  switch (g.choices.weighted({4, 2, 1, 1})) {
  case 0: {
    x = g.suited(x, "f32 i32 i8 i8 i16 f16 bf16");
    Type element = getElementTypeOrSelf(x);
    return g.emitElementwise("negate",
                             {x, g.zeroPoint(element), g.zeroPoint(element)});
  }
  case 1:
    return g.emitElementwise("abs", g.suited(x, tosaWideNumbers));
  case 2:
    return g.emitElementwise("clz", g.suited(x, "i32"));
  default:
    return g.emitElementwise("identity", x);
  }
}

static Value tosaClamped(TosaGraph &g, Value x) {
  x = g.suited(x, "f32 i8 i16 i32 f16 bf16 i64 ui8");
  Type element = getElementTypeOrSelf(x);
  // Each bound is often the limit of the type.
  std::array<Attribute, 2> bounds;
  if (auto type = dyn_cast<FloatType>(element)) {
    auto draw = [&](bool isLow) {
      APFloat number = cast<FloatAttr>(drawLiteral(g.choices, type)).getValue();
      return number.isNaN() || g.choices.chance(30)
                 ? APFloat::getInf(type.getFloatSemantics(), isLow)
                 : number;
    };
    APFloat low = draw(true), high = draw(false);
    bounds = {FloatAttr::get(type, llvm::minimum(low, high)),
              FloatAttr::get(type, llvm::maximum(low, high))};
  } else {
    unsigned width = integerWidth(element);
    bool isUnsigned = element.isUnsignedInteger();
    auto draw = [&](const APSInt &limit) {
      return g.choices.chance(30)
                 ? limit
                 : APSInt(drawInteger(g.choices, width), isUnsigned);
    };
    APSInt low = draw(APSInt::getMinValue(width, isUnsigned)),
           high = draw(APSInt::getMaxValue(width, isUnsigned));
    bounds = {IntegerAttr::get(element, std::min(low, high)),
              IntegerAttr::get(element, std::max(low, high))};
  }
  return g.emitElementwise(
      "clamp", x,
      {{"min_val", bounds[0]}, {"max_val", bounds[1]}, g.nanMode()});
}

static Value tosaConversion(TosaGraph &g, Value x) {
  Type from = getElementTypeOrSelf(x);
  // No profile casts between floats and bools.
  StringRef targets = from.isFloat() ? "f32 f16 bf16 i8 i16 i32 i32 i64"
                      : from.isInteger(1)
                          ? "i8 i16 i32"
                          : "f32 f32 f16 bf16 i1 i8 i16 i32 i64";
  return g.emitElementwise("cast", x, {},
                           g.typeNamed(g.choices.pickWord(targets)));
}

static Value tosaRescale(TosaGraph &g, Value x) {
  Choices &choices = g.choices;
  Builder &ops = g.b.ops;
  x = g.suited(x, "i8 i16 i32 i8 i32 i48");
  Type from = getElementTypeOrSelf(x),
       to = g.typeNamed(choices.pickWord("i8 i8 i16 i32"));
  Sizes sizes = g.sizesOf(x);
  bool isNarrow = integerWidth(from) <= 16 && integerWidth(to) <= 16;
  unsigned unsignedSide = isNarrow ? choices.below(4) : 0;
  bool isWide = !from.isInteger(48) && choices.chance(70);
  bool perChannel =
      !sizes.empty() &&
      !cast<ShapedType>(x.getType()).isDynamicDim(sizes.size() - 1) &&
      choices.chance(40);
  Sizes channels{perChannel ? sizes.back() : 1};
  int64_t bits = isWide ? 30 : 14;
  Value multiplier = g.constant(ops.getIntegerType(bits + 2), channels, [&] {
    int64_t unit = int64_t{1} << bits;
    return choices.pick({unit, unit + choices.between(0, unit - 1),
                         2 * unit - 1, choices.between(0, 9)});
  });
  Value shift = g.constant(ops.getI8Type(), channels, [&] {
    return choices.chance(15) ? choices.between(2, 62)
                              : bits + choices.between(-3, 6);
  });
  auto zeroPoint = [&](Type element, bool isUnsigned) {
    return isUnsigned && element.isInteger(16)
               ? g.scalar(element, choices.pick({0, 32768}))
               : g.zeroPoint(element);
  };
  tosa::RoundingMode mode = isWide && choices.chance(50)
                                ? tosa::RoundingMode::DOUBLE_ROUND
                                : tosa::RoundingMode::SINGLE_ROUND;
  return g.emit(
      "rescale",
      {x, multiplier, shift, zeroPoint(from, unsignedSide == 1),
       zeroPoint(to, unsignedSide == 2)},
      to, sizes,
      {{"scale32", ops.getBoolAttr(isWide)},
       {"rounding_mode", tosa::RoundingModeAttr::get(g.b.context(), mode)},
       {"per_channel", ops.getBoolAttr(perChannel)},
       {"input_unsigned", ops.getBoolAttr(unsignedSide == 1)},
       {"output_unsigned", ops.getBoolAttr(unsignedSide == 2)}});
}

static Value tosaLookUp(TosaGraph &g, Value x) {
  x = g.suited(x, "i8 i16");
  Type element = getElementTypeOrSelf(x);
  bool isWide = element.isInteger(16);
  int64_t entry = g.choices.between(-9000, 9000),
          step = g.choices.between(3, 99);
  Value table = g.constant(element, {isWide ? 513 : 256},
                           [&] { return entry = (entry * 5 + step) % 16000; });
  return g.emit("table", {x, table}, isWide ? g.b.ops.getI32Type() : element,
                g.sizesOf(x));
}

void assay::addTosaElementPieces(GeneratorTable &table) {
  table.addPieces("tosa tosa-plain tosa-elements",
                  {{"sum", 12, tosaSum},
                   {"multiply", 10, tosaMultiply},
                   {"quotient", 4, tosaQuotient},
                   {"extreme", 6, tosaExtreme},
                   {"comparison", 7, tosaComparison},
                   {"select", 6, tosaSelect},
                   {"bits", 4, tosaBits},
                   {"shift", 5, tosaShift},
                   {"function", 10, tosaFunction},
                   {"sign", 8, tosaSign},
                   {"clamp", 10, tosaClamped},
                   {"cast", 12, tosaConversion},
                   {"rescale", 8, tosaRescale},
                   {"table", 2, tosaLookUp}});
}
