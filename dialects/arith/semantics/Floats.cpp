#include "dialects/arith/semantics/Floats.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay;

using arith::FastMathFlags;
using core::Emitter;
using core::Format;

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

bool assay::isApproximated(Translator &t) {
  const auto &kinds = t.module.interface.approximated;
  return !kinds.empty() && t.module.isStrict() && t.origin &&
         kinds.contains(kindOfOp(t.currentOp()));
}

uint16_t assay::statedInTarget(Translator &t, uint16_t freedoms) {
  const Interface &interface = t.module.interface;
  if (!t.module.isTarget())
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
  if (op != Op::FFma || isa_and_nonnull<LLVM::FMulAddOp>(t.currentOp()))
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

void assay::addFloatOp(SemanticsTable &table, StringRef name, core::Op kind,
                       uint64_t imm, arith::FastMathFlags extra) {
  table.elementwise(
      name,
      [=](Translator &t, Operation *op, ArrayRef<Scalar> operands) -> Scalars {
        core::Format format = t.formatOf(op->getResult(0).getType());
        return {
            floatOp(t, kind, format, fastMathOf(op) | extra, operands, imm)};
      });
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

void assay::bindUnderFlags(Translator &t, Value result, Scalars parts) {
  if (!isa<FloatType>(getElementTypeOrSelf(result)))
    return t.bind(result, parts);
  core::Format format = t.formatOf(result.getType());
  arith::FastMathFlags flags = fastMathOf(result.getDefiningOp());
  for (Scalar &part : parts) {
    // Negating twice changes nothing but what `nsz` leaves open.
    if (bitEnumContainsAny(flags, arith::FastMathFlags::nsz))
      part = t.applyFloat(core::Op::FNeg, {format, core::NoSignedZeros},
                          t.applyFloat(core::Op::FNeg, {format}, part));
    part = poisonUnlessPromised(t, format, flags, part, part);
  }
  t.bind(result, parts);
}
