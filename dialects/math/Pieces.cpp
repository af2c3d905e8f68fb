// Pieces of the `math` dialect, and programs that are made of them.

#include "dialects/math/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace assay;
using namespace mlir;

static bool buildMultiplyAdd(ProgramBuilder &b) {
  Type type = b.pickType(holdsFloats);
  auto apply = [&](StringRef name, ValueRange operands) {
    auto flags = b.choices.pick({arith::FastMathFlags::contract,
                                 arith::FastMathFlags::contract,
                                 arith::FastMathFlags::none});
    return b.compute(
        name, operands, type,
        {{"fastmath", arith::FastMathFlagsAttr::get(b.context(), flags)}});
  };
  Value product = apply("arith.mulf", b.values({type, type}));
  Value addend = b.value(type);
  if (b.choices.chance(50))
    std::swap(product, addend);
  b.define(apply(
      b.choices.pick({"arith.addf", "arith.addf", "arith.subf", "arith.divf"}),
      {product, addend}));
  return true;
}

static bool buildSineAndCosine(ProgramBuilder &b) {
  Value angle = b.value(b.pickType(holdsFloats));
  StringRef first = "math.sin", second = "math.cos";
  if (b.choices.chance(50))
    std::swap(first, second);
  Value earlier = b.compute(first, angle, angle.getType());
  // A use between the two shows where their fusion is put.
  if (b.choices.chance(50))
    earlier = b.compute("arith.negf", earlier, angle.getType());
  b.define(earlier);
  b.define(b.compute(second, angle, angle.getType()));
  return true;
}

static bool buildIntegerPower(ProgramBuilder &b) {
  Type integer = b.pickIntegerType();
  Type type = b.choices.chance(50) ? b.pickType(holdsFloats) : integer;
  Value base = b.value(type);
  Type powerType = withElement(type, integer);
  Value power = b.choices.chance(50)
                    ? b.integer(powerType, b.choices.between(-3, 9))
                    : b.value(powerType);
  b.define(b.compute(holdsFloats(type) ? "math.fpowi" : "math.ipowi",
                     {base, power}, type));
  return true;
}

static void mathFunctions(ProgramBuilder &b) {

  b.types.push_back(drawIntegerType(b.choices, b.context()));
  b.types.push_back(drawFloatType(b.choices, b.context()));
  if (b.choices.chance(20))
    b.types.push_back(VectorType::get(
        b.choices.pick<SmallVector<int64_t>>({{2}, {1}, {2, 2}}),
        b.pickType()));
  b.policy.constantPercent = b.choices.pick({0, 0, 40});
  b.enableSome("rare-math callers.poison");
  b.enableSome("math");
  if (b.choices.chance(30))
    b.enableSome("libm");
  if (b.choices.chance(30))
    b.enableSome("arith", 30);
  b.fillEntry(1, 6);
}

void assay::addMathPieces(GeneratorTable &table) {
  // These have one exact result.
  table.addPieces(
      "math", {{"bits", 8,
                UniformOps{"math.absi math.ctlz math.cttz math.ctpop",
                           holdsIntegers, 1}},
               {"rounding", 8,
                UniformOps{"math.absf math.ceil math.floor math.round "
                           "math.roundeven math.trunc math.sqrt",
                           holdsFloats, 1}},
               {"copysign", 2, UniformOps{"math.copysign", holdsFloats}},
               {"fma", 2, UniformOps{"math.fma", holdsFloats, 3}},
               {"class", 3,
                UniformOps{"math.isnan math.isinf math.isfinite math.isnormal",
                           holdsFloats, 1, nullptr, booleansFor}}});
  // A lowering may approximate these.
  table.addPieces(
      "libm", {{"function", 8,
                UniformOps{"math.exp math.exp2 math.expm1 math.log math.log2 "
                           "math.log10 math.log1p math.sin math.cos math.tan "
                           "math.tanh math.atan math.erf math.cbrt",
                           holdsFloats, 1}},
               {"power", 3, UniformOps{"math.powf math.atan2", holdsFloats}}});
  // Only a few passes read these. They need a float among the types.
  table.addPieces(
      "rare-math",
      {{"multiply-add", 8, buildMultiplyAdd},
       {"sine-and-cosine", 5, buildSineAndCosine},
       {"integer-power", 6, buildIntegerPower},
       {"function", 3,
        UniformOps{"math.rsqrt math.sinh math.cosh math.asin math.acos "
                   "math.asinh math.acosh math.atanh math.erfc",
                   holdsFloats, 1}}});
  table.addKind("math-functions", mathFunctions);
}
