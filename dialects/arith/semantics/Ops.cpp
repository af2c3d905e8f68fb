// The ops of the arith dialect.

#include "dialects/arith/Dialect.h"
#include "dialects/arith/semantics/Floats.h"
#include "dialects/arith/semantics/Integers.h"

using namespace assay;
using namespace mlir;

static IntegerFlags integerFlagsOf(Operation *op) {
  if (auto wrapping = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    return {wrapping.hasNoSignedWrap(), wrapping.hasNoUnsignedWrap()};
  return {false, false, op->hasAttr("isExact")};
}

static void addIntegerArithmetic(SemanticsTable &table) {
  using core::Op;
  addIntegerOps(table,
                {{"arith.addi", Op::Add},
                 {"arith.subi", Op::Sub},
                 {"arith.muli", Op::Mul},
                 {"arith.divui", Op::UDiv},
                 {"arith.divsi", Op::SDiv},
                 {"arith.remui", Op::URem},
                 {"arith.andi", Op::And},
                 {"arith.ori", Op::Or},
                 {"arith.xori", Op::Xor},
                 {"arith.shli", Op::Shl},
                 {"arith.shrui", Op::LShr},
                 {"arith.shrsi", Op::AShr},
                 {"arith.minsi", Op::SMin},
                 {"arith.maxsi", Op::SMax},
                 {"arith.minui", Op::UMin},
                 {"arith.maxui", Op::UMax}},
                integerFlagsOf);
  addDivisions(table, {"arith.remsi", "arith.floordivsi", "arith.ceildivsi",
                       "arith.ceildivui"});
  table.binary(
      "arith.cmpi", [](Translator &t, Operation *op, Scalar a, Scalar b) {
        return compareIntegers(t, cast<arith::CmpIOp>(op).getPredicate(), a, b);
      });

  table.elementwise("arith.addui_extended", [](Translator &t, Operation *,
                                               ArrayRef<Scalar> x) {
    return Scalars{x[0] + x[1], t.apply(Op::UAddOverflows, x[0], x[1])};
  });
  for (bool isSigned : {false, true})
    table.elementwise(
        isSigned ? "arith.mulsi_extended" : "arith.mului_extended",
        [isSigned](Translator &t, Operation *, ArrayRef<Scalar> x) {
          unsigned width = x[0].width;
          auto widen = [&](Scalar a) {
            return isSigned ? t.sext(a, 2 * width) : t.zext(a, 2 * width);
          };
          return Scalars{x[0] * x[1],
                         t.extract(widen(x[0]) * widen(x[1]), width, width)};
        });
}

static void addFloatArithmetic(SemanticsTable &table) {
  using core::Op;
  for (auto [name, operation] : std::initializer_list<std::pair<StringRef, Op>>{
           {"arith.addf", Op::FAdd},
           {"arith.subf", Op::FSub},
           {"arith.mulf", Op::FMul},
           {"arith.divf", Op::FDiv},
           {"arith.remf", Op::FRem},
           {"arith.negf", Op::FNeg},
           {"arith.minimumf", Op::FMinimum},
           {"arith.maximumf", Op::FMaximum},
           {"arith.minnumf", Op::FMinNum},
           {"arith.maxnumf", Op::FMaxNum}})
    addFloatOp(table, name, operation);
  table.binary("arith.cmpf",
               [](Translator &t, Operation *op, Scalar a, Scalar b) {
                 auto compare = cast<arith::CmpFOp>(op);
                 return compareFloats(t, compare.getPredicate(),
                                      t.formatOf(compare.getLhs().getType()),
                                      fastMathOf(op), a, b);
               });
}

static llvm::RoundingMode roundingModeOf(Operation *op) {
  auto mode = op->getAttrOfType<arith::RoundingModeAttr>("roundingmode");
  switch (mode ? mode.getValue() : arith::RoundingMode::to_nearest_even) {
  case arith::RoundingMode::downward:
    return llvm::RoundingMode::TowardNegative;
  case arith::RoundingMode::upward:
    return llvm::RoundingMode::TowardPositive;
  case arith::RoundingMode::toward_zero:
    return llvm::RoundingMode::TowardZero;
  case arith::RoundingMode::to_nearest_away:
    return llvm::RoundingMode::NearestTiesToAway;
  case arith::RoundingMode::to_nearest_even:
    break;
  }
  return llvm::RoundingMode::NearestTiesToEven;
}

static Scalar changeFormat(Translator &t, Operation *op, Scalar a,
                           core::Format from, core::Format to,
                           llvm::RoundingMode mode) {
  if (from == to)
    return a;
  arith::FastMathFlags flags = fastMathOf(op);
  uint16_t freedoms = 0;
  if (bitEnumContainsAll(flags, arith::FastMathFlags::contract))
    freedoms |= statedInTarget(t, core::Contract);
  if (bitEnumContainsAll(flags, arith::FastMathFlags::nsz))
    freedoms |= core::NoSignedZeros;
  Scalar result = convertFloat(t, {from, freedoms}, to, a, mode);
  return poisonUnlessPromised(
      t, from, flags, a, poisonUnlessPromised(t, to, flags, result, result));
}

/// `arith.scaling_extf` and `arith.scaling_truncf`. The scale counts by its
/// exponent alone, and is applied in the wider format.
static Scalar changeFormatWithScale(Translator &t, Operation *op, Scalar a,
                                    Scalar scale) {
  core::Format from = t.formatOf(op->getOperand(0).getType());
  core::Format to = t.formatOf(op->getResult(0).getType());
  core::Format exponent = core::formatOf(APFloat::Float8E8M0FNU());
  bool isWidening = isa<arith::ScalingExtFOp>(op);
  auto nearest = llvm::RoundingMode::NearestTiesToEven;
  scale = changeFormat(t, op, scale, t.formatOf(op->getOperand(1).getType()),
                       exponent, nearest);
  scale = changeFormat(t, op, scale, exponent, isWidening ? to : from, nearest);
  if (isWidening)
    return floatOp(t, core::Op::FMul, to, fastMathOf(op),
                   {changeFormat(t, op, a, from, to, nearest), scale});
  return changeFormat(
      t, op, floatOp(t, core::Op::FDiv, from, fastMathOf(op), {a, scale}), from,
      to, roundingModeOf(op));
}

static void addArithCasts(SemanticsTable &table) {
  using core::Op;
  // It gets the parts of the operand's and of the result's elements.
  using Convert = Scalar (*)(Translator &, Operation *, Scalar, Part, Part);
  auto addCasts = [&](std::initializer_list<StringRef> names, Convert convert) {
    for (StringRef name : names)
      table.op(name, [convert](Translator &t, Operation *op) {
        Type from = op->getOperand(0).getType(),
             to = op->getResult(0).getType();
        if (isa<BaseMemRefType>(from)) {
          if (t.widthOf(from) != t.widthOf(to))
            return t.unsupported("a cast between memrefs of different widths");
          return t.bind(op->getResult(0), t.parts(op->getOperand(0)));
        }
        t.applyElementwise(
            op, [&](Translator &t, Operation *op, ArrayRef<Scalar> x) {
              return Scalars{
                  convert(t, op, x[0], t.elementPart(from), t.elementPart(to))};
            });
      });
  };
  addCasts({"arith.extsi", "arith.index_cast"},
           [](Translator &t, Operation *, Scalar a, Part, Part to) {
             return t.sext(a, to.width);
           });
  addCasts({"arith.extui", "arith.index_castui"},
           [](Translator &t, Operation *, Scalar a, Part, Part to) {
             return t.zext(a, to.width);
           });
  addCasts({"arith.trunci"},
           [](Translator &t, Operation *op, Scalar a, Part, Part to) {
             return truncate(t, a, to.width, integerFlagsOf(op));
           });
  addCasts({"arith.extf", "arith.truncf"}, [](Translator &t, Operation *op,
                                              Scalar a, Part from, Part to) {
    return changeFormat(t, op, a, from.format, to.format, roundingModeOf(op));
  });
  addCasts({"arith.sitofp", "arith.uitofp"},
           [](Translator &t, Operation *op, Scalar a, Part, Part to) {
             return t.convert(isa<arith::SIToFPOp>(op) ? Op::SIToF : Op::UIToF,
                              {to.format}, a, to.width);
           });
  addCasts({"arith.fptosi", "arith.fptoui"},
           [](Translator &t, Operation *op, Scalar a, Part from, Part to) {
             return t.convert(isa<arith::FPToSIOp>(op) ? Op::FToSI : Op::FToUI,
                              {from.format}, a, to.width);
           });
  addCasts({"arith.bitcast"},
           [](Translator &, Operation *, Scalar a, Part, Part) { return a; });
  table.binary("arith.scaling_extf", changeFormatWithScale);
  table.binary("arith.scaling_truncf", changeFormatWithScale);
}

static void translateArithSelect(Translator &t, arith::SelectOp op) {
  if (isa<TensorType>(op.getType()) &&
      !isa<TensorType>(op.getCondition().getType())) {
    Scalars result = t.variables(op.getType());
    t.ifThen(
        t.scalar(op.getCondition()),
        [&] { t.assign(result, t.take(op.getTrueValueMutable())); },
        [&] { t.assign(result, t.take(op.getFalseValueMutable())); });
    return t.bind(op, result);
  }
  t.applyElementwise(op, [](Translator &t, Operation *, ArrayRef<Scalar> x) {
    size_t count = x.size() / 2;
    Scalars chosen;
    for (size_t index = 1; index <= count; ++index)
      chosen.push_back(t.select(x[0], x[index], x[index + count]));
    return chosen;
  });
}

void assay::addArithSemantics(SemanticsTable &table) {
  addIntegerArithmetic(table);
  addFloatArithmetic(table);
  addArithCasts(table);
  table.op<arith::SelectOp>(translateArithSelect);
  table.op<arith::ConstantOp>([](Translator &t, arith::ConstantOp op) {
    t.bindConstant(op, op.getValue());
  });
}
