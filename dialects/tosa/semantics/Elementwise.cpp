// The TOSA ops that work on each element alone, and broadcast their operands.

#include "dialects/tosa/Dialect.h"
#include "dialects/tosa/semantics/Tensors.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace assay {

using core::Op;

/// It gets the type of the last operand that it has an element of.
using TosaElementRule =
    std::function<Scalar(const TosaNumbers &, ArrayRef<Scalar>)>;

/// Applies `rule` to the elements of the first `arity` operands.
static void broadcastTosa(Translator &t, Operation *op, unsigned arity,
                          const TosaElementRule &rule) {
  SmallVector<View, 3> operands;
  for (Value operand : op->getOperands().take_front(arity))
    operands.push_back(tosaOperand(t, operand));
  Scalars sizes = operands[0].sizes;
  for (const View &operand : llvm::drop_begin(operands)) {
    if (operand.rank() != sizes.size())
      return t.unsupported("TOSA operands of different ranks");
    for (auto [size, own] : llvm::zip(sizes, operand.sizes))
      size = t.select(t.eq(size, t.i64(1)), own, size);
  }
  for (View &operand : operands)
    for (auto [size, own, stride] :
         llvm::zip(sizes, operand.sizes, operand.strides)) {
      if (size.reg == own.reg)
        continue;
      Scalar isUnit = t.eq(own, t.i64(1));
      t.require(Op::Eq, t.select(isUnit, size, own), size,
                "TOSA requires sizes that are equal or 1");
      stride = t.select(isUnit, t.i64(0), stride);
    }
  TosaNumbers numbers(t, op->getOperand(arity - 1).getType());
  bindElements(t, op->getResult(0), sizes, [&](View::Indices indices) {
    Scalars elements;
    for (const View &operand : operands)
      elements.push_back(elementAt(operand, indices));
    return rule(numbers, elements);
  });
}

namespace {
enum class TosaDomain { Any, Integers, Floats };

struct TosaElementTable {
  void add(StringRef name, unsigned arity, const TosaElementRule &rule) const {
    table.op(("tosa." + name).str(), [=, domain = domain](Translator &t,
                                                          Operation *op) {
      bool isFloat = TosaNumbers(t, op->getOperand(0).getType()).isFloat();
      if (domain != (isFloat ? TosaDomain::Integers : TosaDomain::Floats))
        broadcastTosa(t, op, arity, rule);
    });
  }

  SemanticsTable &table;
  TosaDomain domain;
};
} // namespace

using Elements = ArrayRef<Scalar>;

static Scalar shiftTosa(const TosaNumbers &n, Op direction, Elements x) {
  Translator &t = n.t;
  Scalar result = t.apply(direction, x[0], x[1]);
  auto rounds = t.currentOp()->getAttrOfType<BoolAttr>("round");
  if (rounds && rounds.getValue())
    result = result + t.select(t.isZero(x[1]), n.constant(0),
                               t.apply(Op::AShr, x[0], x[1] - 1) & 1);
  return unlessBroken(t, t.ult(n.constant(n.width - 1), x[1]),
                      "TOSA requires a shift below the width", result);
}

static void addTosaIntegerOps(const TosaElementTable &table) {
  for (auto [name, kind] : {std::pair{"bitwise_and", Op::And},
                            {"bitwise_or", Op::Or},
                            {"bitwise_xor", Op::Xor},
                            {"logical_and", Op::And},
                            {"logical_or", Op::Or},
                            {"logical_xor", Op::Xor}})
    table.add(name, 2, [kind](const TosaNumbers &n, Elements x) {
      return n.t.apply(kind, x[0], x[1]);
    });
  for (auto [name, kind] : {std::pair{"logical_left_shift", Op::Shl},
                            {"logical_right_shift", Op::LShr},
                            {"arithmetic_right_shift", Op::AShr}})
    table.add(name, 2, [kind](const TosaNumbers &n, Elements x) {
      return shiftTosa(n, kind, x);
    });
  for (StringRef name : {"bitwise_not", "logical_not"})
    table.add(name, 1, [](const TosaNumbers &, Elements x) { return ~x[0]; });
  table.add("clz", 1, [](const TosaNumbers &n, Elements x) {
    return n.t.apply(Op::LeadingZeros, x[0]);
  });
  table.add("intdiv", 2, [](const TosaNumbers &n, Elements x) {
    Translator &t = n.t;
    return unlessBroken(
        t, t.isZero(x[1]) | (t.isSignedMin(x[0]) & t.isAllOnes(x[1])),
        "TOSA requires a divisor that is not 0, and a quotient that fits",
        t.apply(Op::SDiv, x[0], x[1]));
  });
}

/// `base + slope * |x|` units, and one more for the reference's own rounding.
static Scalar unitsAt(const TosaNumbers &n, int64_t base, int64_t slope,
                      Scalar x) {
  return n.add(n.constant(base + 1),
               n.multiply(n.constant(slope), n.magnitude(x)));
}

/// A function whose error is that of a value of at least `floor`.
static Scalar withinAbsolute(const TosaNumbers &n, Scalar value, Scalar units,
                             Scalar floor) {
  if (!n.t.module.isStrict())
    return value;
  return n.t.select(n.isFinite(value) & n.isFinite(units),
                    n.within(value, units, n.add(n.magnitude(value), floor)),
                    value);
}

static Scalar tosaPower(const TosaNumbers &n, Elements x) {
  Scalar zero = n.constant(0), result = n.math.libm("pow", x);
  Scalar isInDomain = n.isFinite(x[0]) & n.isFinite(x[1]) &
                      (n.compare(core::Greater, x[0], zero) |
                       (n.compare(core::Equal, x[0], zero) &
                        n.compare(core::Greater, x[1], zero)));
  // It may be computed as exp(y * log(x)).
  Scalar logarithm = n.multiply(x[1], n.math.libm("log", x[0]));
  result = n.withinUnits(result,
                         n.add(unitsAt(n, 3, 8, logarithm), n.magnitude(x[1])));
  return unlessBroken(n.t, ~isInDomain,
                      "TOSA requires a finite base that is not negative, and "
                      "a finite exponent that is positive for a base of 0",
                      result);
}

/// The errors are those of the specification's precision requirements.
static void addTosaFunctions(const TosaElementTable &table) {
  using N = const TosaNumbers &;
  for (auto [name, mode] :
       {std::pair{"ceil", llvm::RoundingMode::TowardPositive},
        {"floor", llvm::RoundingMode::TowardNegative}})
    table.add(name, 1, [mode](N n, Elements x) {
      return n.math.apply(Op::FRound, x, static_cast<uint64_t>(mode));
    });
  auto inverse = [](N n, Scalar a) {
    return n.math.apply(Op::FDiv, {n.constant(1), a});
  };
  table.add("reciprocal", 1, [=](N n, Elements x) {
    return n.withinUnits(inverse(n, x[0]), n.constant(2));
  });
  table.add("rsqrt", 1, [=](N n, Elements x) {
    return n.withinUnits(inverse(n, n.math.apply(Op::FSqrt, x)), n.constant(4));
  });
  table.add("sigmoid", 1, [=](N n, Elements x) {
    Scalar power = n.math.libm("exp", n.math.apply(Op::FNeg, x));
    return n.withinUnits(inverse(n, n.add(power, n.constant(1))),
                         unitsAt(n, 4, 2, x[0]));
  });
  table.add("exp", 1, [](N n, Elements x) {
    return n.withinUnits(n.math.libm("exp", x), unitsAt(n, 3, 2, x[0]));
  });
  table.add("erf", 1, [](N n, Elements x) {
    return n.withinUnits(n.math.libm("erf", x), n.constant(6));
  });
  table.add("log", 1, [](N n, Elements x) {
    return withinAbsolute(n, n.math.libm("log", x), n.constant(6),
                          n.math.constant(0.1));
  });
  table.add("tanh", 1, [](N n, Elements x) {
    return withinAbsolute(n, n.math.libm("tanh", x), unitsAt(n, 12, 8, x[0]),
                          n.math.constant(0.05));
  });
  table.add("sin", 1, [](N n, Elements x) {
    return withinAbsolute(n, n.math.libm("sin", x), n.constant(2),
                          n.magnitude(x[0]));
  });
  table.add("cos", 1, [](N n, Elements x) {
    return withinAbsolute(n, n.math.libm("cos", x), unitsAt(n, 0, 1, x[0]),
                          n.constant(1));
  });
  table.add("pow", 2, tosaPower);
}

static Scalar tosaProduct(const TosaNumbers &n, Elements x) {
  Translator &t = n.t;
  auto op = cast<tosa::MulOp>(t.currentOp());
  TosaNumbers out(t, op.getType());
  Scalar shift = t.sext(onlyElement(t, op.getShift()), 64);
  Scalar product = out.multiply(out.convert(x[0], n), out.convert(x[1], n));
  if (n.isFloat() || n.width != 32 || t.knownInt(shift) == 0)
    return unlessBroken(t, ~t.isZero(shift),
                        "TOSA requires that only products of i32 are shifted",
                        product);
  Scalar rounded = t.apply(Op::AShr,
                           t.sext(x[0], 64) * t.sext(x[1], 64) +
                               t.apply(Op::Shl, t.i64(1), shift - 1),
                           shift);
  Scalar overflows = t.ne(t.sext(t.sext(rounded, 32), 64), rounded);
  return unlessBroken(
      t, t.ult(t.i64(63), shift) | (~t.isZero(shift) & overflows),
      "TOSA requires a shift from 0 to 63, and a shifted product that fits",
      t.select(t.isZero(shift), product, t.sext(rounded, out.width)));
}

static Scalar tosaNegation(const TosaNumbers &n, Elements x) {
  Translator &t = n.t;
  auto op = cast<tosa::NegateOp>(t.currentOp());
  Scalar before = n.zeroPoint(op.getInput1Zp()),
         after = n.zeroPoint(op.getOutputZp());
  if (n.isFloat())
    return n.math.apply(Op::FNeg, x);
  if (n.width >= 32)
    return n.subtract(n.constant(0), x[0]);
  TosaNumbers wide(t, IntegerType::get(op.getContext(), 32));
  return n.saturate(wide.convert(before, n) - wide.convert(x[0], n) +
                    wide.convert(after, n));
}

static Scalar tosaClamp(const TosaNumbers &n, Elements x) {
  auto bound = [&](StringRef name) {
    Attribute value = n.t.currentOp()->getAttr(name);
    auto number = dyn_cast<FloatAttr>(value);
    return n.t.constant((number ? number.getValue().bitcastToAPInt()
                                : cast<IntegerAttr>(value).getValue())
                            .sextOrTrunc(n.width));
  };
  return n.min(n.max(x[0], bound("min_val")), bound("max_val"));
}

static Scalar tosaCast(const TosaNumbers &from, Elements x) {
  Translator &t = from.t;
  TosaNumbers to(t, t.currentOp()->getResult(0).getType());
  if (to.width == 1)
    return ~from.compare(core::Equal, x[0], from.constant(0));
  Scalar nearest = to.convert(x[0], from);
  if (!from.isFloat() || !to.isFloat() || to.width > from.width ||
      !t.module.isStrict())
    return nearest;
  // It may also round towards zero.
  Scalar growth = from.subtract(from.magnitude(from.convert(nearest, to)),
                                from.magnitude(x[0]));
  return t.select(from.compare(core::Greater, growth, from.constant(0)),
                  to.withinUnits(nearest, to.constant(1)), nearest);
}

static void addTosaArithmetic(const TosaElementTable &table) {
  using N = const TosaNumbers &;
  for (auto [name, method] : {std::pair{"add", &TosaNumbers::add},
                              {"sub", &TosaNumbers::subtract},
                              {"maximum", &TosaNumbers::max},
                              {"minimum", &TosaNumbers::min}})
    table.add(name, 2,
              [method](N n, Elements x) { return (n.*method)(x[0], x[1]); });
  for (auto [name, orderings] :
       {std::pair<StringRef, unsigned>{"equal", core::Equal},
        {"greater", core::Greater},
        {"greater_equal", core::Greater | core::Equal}})
    table.add(name, 2, [orderings](N n, Elements x) {
      return n.compare(orderings, x[0], x[1]);
    });
  table.add("abs", 1, [](N n, Elements x) {
    if (n.isFloat())
      return n.magnitude(x[0]);
    Scalar zero = n.constant(0), isNegative = n.compare(core::Less, x[0], zero);
    return n.subtract(n.t.select(isNegative, zero, x[0]),
                      n.t.select(isNegative, x[0], zero));
  });
  table.add("select", 3,
            [](N n, Elements x) { return n.t.select(x[0], x[1], x[2]); });
  table.add("identity", 1, [](N, Elements x) { return x[0]; });
  table.add("mul", 2, tosaProduct);
  table.add("negate", 1, tosaNegation);
  table.add("clamp", 1, tosaClamp);
  table.add("cast", 1, tosaCast);
}

void addTosaElementwise(SemanticsTable &table) {
  addTosaArithmetic({table, TosaDomain::Any});
  addTosaIntegerOps({table, TosaDomain::Integers});
  addTosaFunctions({table, TosaDomain::Floats});
}

} // namespace assay
