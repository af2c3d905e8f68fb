// The `llvm` dialect's intrinsics on integers, and its hints.

#include "dialects/arith/semantics/Integers.h"
#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/semantics/Representation.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;

static bool hasTrueAttribute(Operation *op, StringRef name) {
  return !op->getAttrOfType<IntegerAttr>(name).getValue().isZero();
}

/// The high or the low half of (high : low), shifted by `amount` modulo the
/// width.
static Scalar funnelShift(Translator &t, ArrayRef<Scalar> in, bool isLeft) {
  unsigned width = in[0].width;
  Scalar amount = t.apply(core::Op::URem, t.zext(in[2], 2 * width),
                          t.constant(2 * width, width));
  Scalar shifted = t.apply(isLeft ? core::Op::Shl : core::Op::LShr,
                           t.concat(in[0], in[1]), amount);
  return t.extract(shifted, isLeft ? width : 0, width);
}

static void addBitIntrinsics(SemanticsTable &table) {
  using core::Op;
  table.unary("llvm.intr.ctpop", [](Translator &t, Operation *, Scalar a) {
    return t.apply(Op::PopCount, a);
  });
  for (auto [name, kind] : {std::pair{"llvm.intr.ctlz", Op::LeadingZeros},
                            {"llvm.intr.cttz", Op::TrailingZeros}})
    table.unary(name, [kind](Translator &t, Operation *op, Scalar a) {
      Scalar count = t.apply(kind, a);
      return hasTrueAttribute(op, "is_zero_poison")
                 ? t.poisonIf(t.isZero(a), count)
                 : count;
    });
  table.unary("llvm.intr.bswap", [](Translator &t, Operation *, Scalar a) {
    if (a.width % 16 == 0)
      return swapBytes(a);
    t.invalid("llvm.intr.bswap needs an even number of bytes");
    return a;
  });
  table.unary("llvm.intr.bitreverse", [](Translator &t, Operation *, Scalar a) {
    Scalar reversed = t.extract(a, 0, 1);
    for (unsigned bit = 1; bit < a.width; ++bit)
      reversed = t.concat(reversed, t.extract(a, bit, 1));
    return reversed;
  });
  for (bool isLeft : {true, false})
    table.elementwise(isLeft ? "llvm.intr.fshl" : "llvm.intr.fshr",
                      [=](Translator &t, Operation *, ArrayRef<Scalar> in) {
                        return Scalars{funnelShift(t, in, isLeft)};
                      });
}

/// The limit that a signed result saturates at.
static Scalar signedLimit(Translator &t, Scalar isNegative, unsigned width) {
  return t.select(isNegative, t.constant(APInt::getSignedMinValue(width)),
                  t.constant(APInt::getSignedMaxValue(width)));
}

/// Adds `NAME.with.overflow`, and but for products `NAME.sat`.
static void addCheckedOp(SemanticsTable &table, StringRef name, core::Op kind,
                         core::Op overflows) {
  std::string prefix = ("llvm.intr." + name).str();
  table.op(prefix + ".with.overflow", [=](Translator &t, Operation *op) {
    Scalars results, flags;
    for (auto [a, b] : llvm::zip_equal(t.parts(op->getOperand(0)),
                                       t.parts(op->getOperand(1)))) {
      results.push_back(t.apply(kind, a, b));
      flags.push_back(t.apply(overflows, a, b));
    }
    results.append(flags);
    ArrayRef<Part> expected = t.info(op->getResult(0).getType()).parts;
    if (!llvm::equal(expected, results, [](const Part &part, Scalar result) {
          return part.width == result.width;
        }))
      return t.invalid("the result is not a value and its overflow flag");
    t.bind(op->getResult(0), results);
  });
  if (kind == core::Op::Mul)
    return;
  bool isSigned = name.front() == 's';
  table.binary(
      prefix + ".sat", [=](Translator &t, Operation *, Scalar a, Scalar b) {
        Scalar limit = isSigned ? signedLimit(t, t.isNegative(a), a.width)
                                : t.constant(a.width, -(kind == core::Op::Add));
        return t.select(t.apply(overflows, a, b), limit, t.apply(kind, a, b));
      });
}

static void addIntegerIntrinsics(SemanticsTable &table) {
  using core::Op;
  addIntegerOps(table, {{"llvm.intr.smax", Op::SMax},
                        {"llvm.intr.smin", Op::SMin},
                        {"llvm.intr.umax", Op::UMax},
                        {"llvm.intr.umin", Op::UMin}});
  table.unary("llvm.intr.abs", [](Translator &t, Operation *op, Scalar a) {
    Scalar result = t.smax(a, t.constant(a.width, 0) - a);
    return hasTrueAttribute(op, "is_int_min_poison")
               ? t.poisonIf(t.isSignedMin(a), result)
               : result;
  });
  for (auto [name, less] :
       {std::pair{"llvm.intr.scmp", Op::SLt}, {"llvm.intr.ucmp", Op::ULt}})
    table.binary(name,
                 [less](Translator &t, Operation *op, Scalar a, Scalar b) {
                   unsigned width = t.widthOf(op->getResult(0).getType());
                   return t.zext(t.apply(less, b, a), width) -
                          t.zext(t.apply(less, a, b), width);
                 });
  addCheckedOp(table, "sadd", Op::Add, Op::SAddOverflows);
  addCheckedOp(table, "uadd", Op::Add, Op::UAddOverflows);
  addCheckedOp(table, "ssub", Op::Sub, Op::SSubOverflows);
  addCheckedOp(table, "usub", Op::Sub, Op::ULt);
  addCheckedOp(table, "smul", Op::Mul, Op::SMulOverflows);
  addCheckedOp(table, "umul", Op::Mul, Op::UMulOverflows);
  for (auto [name, back] : {std::pair{"llvm.intr.sshl.sat", Op::AShr},
                            {"llvm.intr.ushl.sat", Op::LShr}})
    table.binary(name, [back](Translator &t, Operation *, Scalar a, Scalar b) {
      Scalar shifted = integerOp(t, Op::Shl, a, b);
      Scalar limit = back == Op::AShr ? signedLimit(t, t.isNegative(a), a.width)
                                      : t.constant(a.width, -1);
      return t.select(t.eq(t.apply(back, shifted, b), a), shifted, limit);
    });
}

static void addHints(SemanticsTable &table) {
  // It tells what the optimiser happens to know, so either answer is right.
  table.op("llvm.intr.is.constant", [](Translator &t, Operation *op) {
    t.bind(op->getResult(0), t.apply(core::Op::Freeze, t.poison(1)));
  });
  for (StringRef name :
       {"llvm.intr.dbg.declare", "llvm.intr.dbg.value", "llvm.intr.dbg.label",
        "llvm.intr.prefetch", "llvm.intr.var.annotation"})
    table.ignore(name);
  for (StringRef name :
       {"llvm.intr.expect", "llvm.intr.expect.with.probability",
        "llvm.intr.ssa.copy", "llvm.intr.launder.invariant.group",
        "llvm.intr.strip.invariant.group", "llvm.intr.threadlocal.address",
        "llvm.intr.annotation", "llvm.intr.ptr.annotation"})
    table.op(name, [](Translator &t, Operation *op) {
      t.bind(op->getResult(0), t.parts(op->getOperand(0)));
    });
}

void llvmir::addScalarIntrinsics(SemanticsTable &table) {
  addBitIntrinsics(table);
  addIntegerIntrinsics(table);
  addHints(table);
}
