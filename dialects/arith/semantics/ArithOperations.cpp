// The operations that Arith.h declares.

#include "dialects/arith/semantics/Arith.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace assay;
using namespace mlir;
using arith::FastMathFlags;
using core::Emitter;
using core::Format;

/// Whether a signed division overflows. Poison in `a` matters only if `b` is
/// -1.
static Scalar divisionOverflows(Emitter &e, Scalar a, Scalar b) {
  Scalar isMinusOne = e.isAllOnes(b);
  if (e.knownInt(isMinusOne) == 0)
    return isMinusOne;
  return e.select(isMinusOne, e.isSignedMin(a), e.boolean(false));
}

static Scalar divideIntegers(Emitter &e, core::Op op, Scalar a, Scalar b,
                             bool isExact) {
  bool isSigned = op == core::Op::SDiv || op == core::Op::SRem;
  e.undefinedIf(e.isZero(b), "division by zero");
  if (isSigned)
    e.undefinedIf(divisionOverflows(e, a, b), "signed division overflow");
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

Scalar assay::roundedDivision(Emitter &e, Rounding rounding, Scalar a,
                              Scalar b) {
  e.undefinedIf(e.isZero(b), "division by zero");
  if (rounding == Rounding::UnsignedCeiling)
    return e.apply(core::Op::UDiv, a, b) +
           e.zext(~e.isZero(e.apply(core::Op::URem, a, b)), a.width);
  e.undefinedIf(divisionOverflows(e, a, b), "signed division overflow");
  return rounding == Rounding::Floor ? e.floorDiv(a, b) : e.ceilDiv(a, b);
}

Scalar assay::signedRemainder(Translator &t, Scalar a, Scalar b) {
  if (t.module.isStrict())
    return integerOp(t, core::Op::SRem, a, b);
  t.undefinedIf(t.isZero(b), "division by zero");
  return t.apply(core::Op::SRem, a, b);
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

FastMathFlags assay::fastMathOf(Operation *op) {
  if (auto flags = op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath"))
    return flags.getValue();
  using From = LLVM::FastmathFlags;
  using To = FastMathFlags;
  static constexpr std::pair<From, To> pairs[] = {
      {From::nnan, To::nnan},         {From::ninf, To::ninf},
      {From::nsz, To::nsz},           {From::arcp, To::arcp},
      {From::contract, To::contract}, {From::afn, To::afn},
      {From::reassoc, To::reassoc}};
  To flags = To::none;
  auto fast = dyn_cast<LLVM::FastmathFlagsInterface>(op);
  if (LLVM::FastmathFlagsAttr given = fast ? fast.getFastmathAttr() : nullptr)
    for (auto [from, to] : pairs)
      if (LLVM::bitEnumContainsAll(given.getValue(), from))
        flags = flags | to;
  return flags;
}

Scalar assay::convertFloat(Emitter &e, core::FloatMode from, Format to,
                           Scalar a, llvm::RoundingMode mode) {
  return e.convert(core::Op::FConvert, from, a,
                   APFloat::getSizeInBits(core::semanticsOf(to)),
                   core::Conversion{to, mode}.imm());
}

Scalar assay::poisonUnlessPromised(Emitter &e, Format format,
                                   FastMathFlags flags, Scalar checked,
                                   Scalar result) {
  if (bitEnumContainsAll(flags, FastMathFlags::nnan))
    result = e.poisonIf(
        e.compareFloats(format, core::Unordered, checked, checked), result);
  const llvm::fltSemantics &semantics = core::semanticsOf(format);
  if (bitEnumContainsAll(flags, FastMathFlags::ninf) &&
      APFloat::semanticsHasInf(semantics))
    result =
        e.poisonIf(e.compareFloats(
                       format, core::Equal,
                       e.applyFloat(core::Op::FAbs, {format}, checked),
                       e.constant(APFloat::getInf(semantics).bitcastToAPInt())),
                   result);
  return result;
}

Operation *assay::opBeingTranslated(Translator &t) {
  return static_cast<Operation *>(const_cast<void *>(t.origin));
}

bool assay::isApproximated(Translator &t) {
  const auto &kinds = t.module.interface.approximated;
  return !kinds.empty() && t.module.isStrict() && t.origin &&
         kinds.contains(kindOfOp(opBeingTranslated(t)));
}

uint16_t assay::statedInTarget(Translator &t, uint16_t freedoms) {
  const Interface &interface = t.module.interface;
  if (!interface.target || t.module.isStrict())
    return freedoms;
  uint16_t ofSource = interface.allowReassociation ? core::Reassociate : 0;
  return freedoms | core::stated(freedoms & ~ofSource);
}

/// The freedoms of `op`, from `flags` and from its surroundings.
static uint16_t freedomsOf(Translator &t, core::Op op, FastMathFlags flags) {
  using namespace core;
  using core::Op;
  bool isRing =
      op == Op::FAdd || op == Op::FSub || op == Op::FMul || op == Op::FFma;
  bool isFunction = op == Op::FDiv || op == Op::FSqrt || op == Op::FLibm;
  auto flagIf = [&](FastMathFlags flag, bool applies, uint16_t freedom) {
    return applies && bitEnumContainsAll(flags, flag) ? freedom : 0;
  };
  uint16_t own =
      flagIf(FastMathFlags::nsz, true, NoSignedZeros) |
      flagIf(FastMathFlags::reassoc, isRing || isFunction, Reassociate) |
      flagIf(FastMathFlags::contract, isRing || (isFunction && op != Op::FLibm),
             Contract) |
      flagIf(FastMathFlags::afn, isFunction, Approximate) |
      flagIf(FastMathFlags::arcp, op == Op::FDiv, Reciprocal);
  // Only llvm.intr.fmuladd says that a fused op may come apart.
  if (op != Op::FFma || isa_and_nonnull<LLVM::FMulAddOp>(opBeingTranslated(t)))
    own = statedInTarget(t, own);

  uint16_t implied = t.module.impliedFreedoms;
  if (t.module.interface.allowReassociation)
    implied |= Reassociate;
  implied &= isRing           ? stated(Reassociate | Contract)
             : op == Op::FDiv ? Approximate | Reciprocal
             : isFunction     ? Approximate
                              : 0;
  if ((isRing || isFunction) && isApproximated(t))
    implied |= Approximate;
  return own | implied;
}

Scalar assay::floatOp(Translator &t, core::Op op, Format format,
                      FastMathFlags flags, ArrayRef<Scalar> operands,
                      uint64_t imm) {
  Scalar exact =
      t.applyFloat(op, {format, freedomsOf(t, op, flags)}, operands, imm);
  Scalar result = poisonUnlessPromised(t, format, flags, exact, exact);
  for (Scalar operand : operands)
    result = poisonUnlessPromised(t, format, flags, operand, result);
  return result;
}

Scalar assay::compareFloats(Translator &t, arith::CmpFPredicate predicate,
                            Format format, FastMathFlags flags, Scalar a,
                            Scalar b) {
  using namespace core;
  // In the order of CmpFPredicate: false, the ordered ones, the unordered ones.
  static constexpr unsigned ordered[] = {
      0,    Equal,        Greater,        Greater | Equal,
      Less, Less | Equal, Less | Greater, Less | Greater | Equal};
  auto index = static_cast<unsigned>(predicate);
  unsigned orderings = index < 8                                ? ordered[index]
                       : predicate == arith::CmpFPredicate::UNO ? Unordered
                       : predicate == arith::CmpFPredicate::AlwaysTrue
                           ? ordered[7] | Unordered
                           : ordered[index - 7] | Unordered;
  Scalar result = t.compareFloats(format, orderings, a, b);
  return poisonUnlessPromised(
      t, format, flags, a, poisonUnlessPromised(t, format, flags, b, result));
}

Scalar assay::combine(Translator &t, arith::AtomicRMWKind kind, Format format,
                      Scalar a, Scalar b, FastMathFlags flags) {
  using Kind = arith::AtomicRMWKind;
  static constexpr std::pair<Kind, core::Op> operations[] = {
      {Kind::addf, core::Op::FAdd},       {Kind::addi, core::Op::Add},
      {Kind::andi, core::Op::And},        {Kind::maximumf, core::Op::FMaximum},
      {Kind::maxnumf, core::Op::FMaxNum}, {Kind::maxs, core::Op::SMax},
      {Kind::maxu, core::Op::UMax},       {Kind::minimumf, core::Op::FMinimum},
      {Kind::minnumf, core::Op::FMinNum}, {Kind::mins, core::Op::SMin},
      {Kind::minu, core::Op::UMin},       {Kind::mulf, core::Op::FMul},
      {Kind::muli, core::Op::Mul},        {Kind::ori, core::Op::Or},
      {Kind::xori, core::Op::Xor}};
  for (auto [listed, op] : operations) {
    if (listed != kind)
      continue;
    if (core::isFloatOp(op) == (format == Format::Integer)) {
      t.unsupported("this kind of reduction on this type");
      break;
    }
    return core::isFloatOp(op) ? floatOp(t, op, format, flags, {a, b})
                               : t.apply(op, a, b);
  }
  return b;
}
