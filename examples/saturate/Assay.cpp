// All that mlir-assay needs to know of the `sat` dialect: what its ops mean,
// and how to build programs with them.

#include "mlir-assay/Generators.h"
#include "mlir-assay/Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace assay::plugin;

/// Computes `exact` on the operands in a type where it cannot overflow, and
/// yields the nearest value of the result's type.
static void saturate(Expansion &e, function_ref<Value(Value, Value)> exact) {
  if (!e.resultType().isSignlessInteger())
    return e.unsupported("only integers of a fixed width saturate");
  unsigned width = e.resultType().getIntOrFloatBitWidth();
  Type wide = e.builder().getIntegerType(width + 1);
  auto limit = [&](const APInt &number) {
    return e.constant(IntegerAttr::get(wide, number.sext(width + 1)));
  };
  Value a = e.compute("arith.extsi", e.operand(0), wide);
  Value b = e.compute("arith.extsi", e.operand(1), wide);
  Value x = exact(a, b);
  x = e.compute("arith.minsi", {x, limit(APInt::getSignedMaxValue(width))});
  x = e.compute("arith.maxsi", {x, limit(APInt::getSignedMinValue(width))});
  e.yield(e.compute("arith.trunci", x, e.resultType()));
}

static void addSemantics(Semantics &semantics) {
  semantics.elementwise("sat.add", [](Expansion &e) {
    saturate(e,
             [&](Value a, Value b) { return e.compute("arith.addi", {a, b}); });
  });
  semantics.elementwise("sat.mean", [](Expansion &e) {
    saturate(e, [&](Value a, Value b) {
      Value sum = e.compute("arith.addi", {a, b});
      return e.compute("arith.shrsi", {sum, e.integer(sum.getType(), 1)});
    });
  });
  semantics.elementwise("sat.div", [](Expansion &e) {
    saturate(e, [&](Value a, Value b) {
      Value zero = e.integer(b.getType(), 0);
      e.undefinedIf(e.create<arith::CmpIOp>(arith::CmpIPredicate::eq, b, zero),
                    "sat.div by zero");
      return e.compute("arith.divsi", {a, b});
    });
  });
}

static bool buildSaturatingOp(Program &p) {
  StringRef name = p.choices().pick({"sat.add", "sat.mean", "sat.div"});
  Type type = p.integerType();
  if (p.choices().chance(15))
    type = VectorType::get({2}, type);
  Value a = p.value(type);
  Value b = p.value(type);
  if (name == "sat.div" && !p.risks())
    b = p.compute("arith.ori", {b, p.integer(type, 1)});
  p.define(p.compute(name, {a, b}));
  return true;
}

static void addGenerators(Generators &generators) {
  generators.target("sat", "saturating arithmetic among ordinary integer code")
      .pipeline("sat-to-arith")
      .piece(1, buildSaturatingOp);
}

MLIR_ASSAY_PLUGIN("saturate", addSemantics, addGenerators)
