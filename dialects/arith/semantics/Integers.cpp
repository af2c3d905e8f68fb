#include "dialects/arith/semantics/Integers.h"

using namespace mlir;
using namespace assay;
using core::Emitter;

/// Poison in `a` matters only if `b` is -1.
static void forbidDivisionOverflow(Emitter &e, Scalar a, Scalar b) {
  Scalar isMinusOne = e.isAllOnes(b);
  if (e.knownInt(isMinusOne) != 0)
    e.undefinedIf(e.select(isMinusOne, e.isSignedMin(a), e.boolean(false)),
                  "signed division overflow");
}

static Scalar divideIntegers(Emitter &e, core::Op op, Scalar a, Scalar b,
                             bool isExact) {
  bool isSigned = op == core::Op::SDiv || op == core::Op::SRem;
  e.undefinedIf(e.isZero(b), "division by zero");
  if (isSigned)
    forbidDivisionOverflow(e, a, b);
  Scalar result = e.apply(op, a, b);
  if (!isExact)
    return result;
  Scalar remainder = e.apply(isSigned ? core::Op::SRem : core::Op::URem, a, b);
  return e.poisonIf(~e.isZero(remainder), result);
}

static Scalar shiftInteger(Emitter &e, core::Op op, Scalar a, Scalar b,
                           IntegerFlags flags) {
  Scalar shifted = e.apply(op, a, b), result = shifted;
  auto mustUndo = [&](core::Op inverse) {
    result = e.poisonIf(e.ne(e.apply(inverse, shifted, b), a), result);
  };
  if (op == core::Op::Shl && flags.noSignedWrap)
    mustUndo(core::Op::AShr);
  if (op == core::Op::Shl && flags.noUnsignedWrap)
    mustUndo(core::Op::LShr);
  if (op != core::Op::Shl && flags.isExact)
    mustUndo(core::Op::Shl);
  return e.poisonIf(e.ult(e.constant(b.width, a.width - 1), b), result);
}

Scalar assay::integerOp(Emitter &e, core::Op op, Scalar a, Scalar b,
                        IntegerFlags flags) {
  auto wrapping = [&](core::Op signedCheck, core::Op unsignedCheck) {
    Scalar result = e.apply(op, a, b);
    if (flags.noSignedWrap)
      result = e.poisonIf(e.apply(signedCheck, a, b), result);
    if (flags.noUnsignedWrap)
      result = e.poisonIf(e.apply(unsignedCheck, a, b), result);
    return result;
  };
  switch (op) {
  case core::Op::Add:
    return wrapping(core::Op::SAddOverflows, core::Op::UAddOverflows);
  case core::Op::Sub:
    return wrapping(core::Op::SSubOverflows, core::Op::ULt);
  case core::Op::Mul:
    return wrapping(core::Op::SMulOverflows, core::Op::UMulOverflows);
  case core::Op::UDiv:
  case core::Op::SDiv:
  case core::Op::URem:
  case core::Op::SRem:
    return divideIntegers(e, op, a, b, flags.isExact);
  case core::Op::Shl:
  case core::Op::LShr:
  case core::Op::AShr:
    return shiftInteger(e, op, a, b, flags);
  default:
    return e.apply(op, a, b);
  }
}

void assay::addIntegerOps(SemanticsTable &table,
                          ArrayRef<std::pair<StringRef, core::Op>> ops,
                          IntegerFlags (*flagsOf)(Operation *)) {
  for (auto [name, kind] : ops)
    table.binary(name, [=](Translator &t, Operation *op, Scalar a, Scalar b) {
      return integerOp(t, kind, a, b, flagsOf ? flagsOf(op) : IntegerFlags());
    });
}

void assay::addDivisions(SemanticsTable &table, const Divisions &names) {
  // `rule` gets a divisor that is not zero.
  auto add = [&](StringRef name, Scalar (*rule)(Translator &, Scalar, Scalar)) {
    table.binary(name, [rule](Translator &t, Operation *, Scalar a, Scalar b) {
      t.undefinedIf(t.isZero(b), "division by zero");
      return rule(t, a, b);
    });
  };
  add(names.signedRemainder, [](Translator &t, Scalar a, Scalar b) {
    // Its description is silent on overflow, and LLVM's is not.
    if (t.module.isStrict())
      forbidDivisionOverflow(t, a, b);
    return t.apply(core::Op::SRem, a, b);
  });
  add(names.floor, [](Translator &t, Scalar a, Scalar b) {
    forbidDivisionOverflow(t, a, b);
    return t.floorDiv(a, b);
  });
  add(names.ceiling, [](Translator &t, Scalar a, Scalar b) {
    forbidDivisionOverflow(t, a, b);
    return t.ceilDiv(a, b);
  });
  add(names.unsignedCeiling, [](Translator &t, Scalar a, Scalar b) {
    return t.apply(core::Op::UDiv, a, b) +
           t.zext(~t.isZero(t.apply(core::Op::URem, a, b)), a.width);
  });
}

Scalar assay::truncate(Emitter &e, Scalar a, unsigned width,
                       IntegerFlags flags) {
  Scalar narrow = e.extract(a, 0, width), result = narrow;
  if (flags.noSignedWrap)
    result = e.poisonIf(e.ne(e.sext(narrow, a.width), a), result);
  if (flags.noUnsignedWrap)
    result = e.poisonIf(e.ne(e.zext(narrow, a.width), a), result);
  return result;
}

/// Whether two addresses are equal does not depend on where their blocks lie,
/// so they are compared as pointers, and the answer is like any other value.
static Scalar areEqualIntegers(Translator &t, Scalar a, Scalar b) {
  Scalar equal = t.eq(a, b);
  if (!t.module.hasTakenAddress || a.width != 64 || t.constantOf(a) ||
      t.constantOf(b))
    return equal;
  core::Pointer left = t.pointerAt(a), right = t.pointerAt(b);
  auto isInside = [&](core::Pointer pointer) {
    return ~t.isZero(pointer.block) &
           t.ule(pointer.offset, t.sizeOf(pointer.block));
  };
  return t.select(
      isInside(left) & isInside(right),
      t.eq(left.block, right.block) & t.eq(left.offset, right.offset), equal);
}

Scalar assay::compareIntegers(Translator &t, arith::CmpIPredicate predicate,
                              Scalar a, Scalar b) {
  switch (predicate) {
  case arith::CmpIPredicate::eq:
    return areEqualIntegers(t, a, b);
  case arith::CmpIPredicate::ne:
    return t.module.hasTakenAddress ? ~areEqualIntegers(t, a, b) : t.ne(a, b);
  case arith::CmpIPredicate::slt:
    return t.slt(a, b);
  case arith::CmpIPredicate::sle:
    return t.sle(a, b);
  case arith::CmpIPredicate::sgt:
    return t.slt(b, a);
  case arith::CmpIPredicate::sge:
    return t.sle(b, a);
  case arith::CmpIPredicate::ult:
    return t.ult(a, b);
  case arith::CmpIPredicate::ule:
    return t.ule(a, b);
  case arith::CmpIPredicate::ugt:
    return t.ult(b, a);
  case arith::CmpIPredicate::uge:
    break;
  }
  return t.ule(b, a);
}

Scalars assay::regroupBits(ArrayRef<Scalar> lanes, unsigned width) {
  Scalars results;
  Scalar unfinished;
  for (Scalar lane : lanes) {
    Emitter &e = *lane.emitter;
    for (unsigned low = 0; low < lane.width;) {
      unsigned count = std::min(lane.width - low, width - unfinished.width);
      Scalar piece = e.extract(lane, low, count);
      unfinished = unfinished ? e.concat(piece, unfinished) : piece;
      if (unfinished.width == width)
        results.push_back(std::exchange(unfinished, {}));
      low += count;
    }
  }
  return results;
}
