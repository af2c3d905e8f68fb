// The poison and the unspecified bits of the float ops, as in
// core/EvaluateFloat.cpp.

#include "oracles/smt/Symbols.h"

using llvm::APFloat;
using llvm::APInt;

namespace assay::smt {

static Term compareFloats(Terms &terms, Format format, unsigned orderings,
                          Term a, Term b) {
  return terms.make({Op::FCompare, format, 1, a, b, never, orderings});
}

Term Symbols::isZeroFloat(Term a, Format format) {
  return compareFloats(terms, format, core::Equal, a,
                       terms.zero(terms.widthOf(a)));
}

Symbol Symbols::withOpenSign(Symbol a, Term condition) {
  if (condition == never)
    return a;
  unsigned width = widthOf(a);
  a.mask = unite(a.mask, terms.concat(condition, terms.zero(width - 1)));
  return a;
}

Term Symbols::losesNaNSign(const Symbol &own, const Symbol &theirs,
                           Format format) {
  if (!keepsNaNSigns || own == theirs ||
      (own.computed == always && own.format == format))
    return never;
  unsigned top = widthOf(own) - 1;
  auto signOf = [&](Term bits) { return terms.extract(bits, top, 1); };
  auto isOpenSign = [&](const Symbol &a) {
    return a.format != format ? signOf(maskOf(a))
           : a.mask == never  ? a.computed
                              : terms.either(a.computed, signOf(a.mask));
  };
  Term isFixed =
      terms.both(terms.isNaN(own.bits, format), terms.invert(isOpenSign(own)));
  return terms.both(
      isFixed, terms.either(isOpenSign(theirs),
                            terms.ne(signOf(own.bits), signOf(theirs.bits))));
}

Term Symbols::fitsInteger(const core::Instruction &instruction, Term a) {
  const llvm::fltSemantics &semantics = core::semanticsOf(instruction.format);
  // Whether `a` is on the near side of `beyond`, an integer that does not fit.
  auto isWithin = [&](const APInt &beyond, unsigned side) {
    APFloat edge(semantics);
    bool isExact =
        edge.convertFromAPInt(beyond, /*IsSigned=*/true,
                              APFloat::rmTowardZero) == APFloat::opOK;
    if (!edge.isFinite())
      edge = APFloat::getLargest(semantics, beyond.isNegative());
    return compareFloats(terms, instruction.format,
                         isExact ? side : side | core::Equal, a,
                         terms.constant(edge.bitcastToAPInt()));
  };
  bool isSigned = instruction.op == Op::FToSI;
  unsigned wide = instruction.width + 2;
  APInt above = APInt::getOneBitSet(wide, instruction.width - isSigned);
  APInt below = (isSigned ? -above : APInt::getZero(wide)) - 1;
  Term fits = isWithin(above, core::Less);
  return terms.both(fits, isWithin(below, core::Greater));
}

Symbol Symbols::changeSignOnly(const core::Instruction &instruction,
                               const Symbol &a) {
  Format format = instruction.format;
  Symbol result = a.format == format ? a : spelledOut(a);
  if (instruction.op == Op::FAbs && !result.isPlain()) {
    Term magnitude =
        terms.constant(APInt::getSignedMaxValue(instruction.width));
    result = derive(a.bits, terms.apply(Op::And, maskOf(a), magnitude), a);
  }
  result.bits = terms.make(
      {instruction.op, format, instruction.width, a.bits, never, never});
  if (instruction.flags & core::NoSignedZeros)
    return withOpenSign(result, isZeroFloat(a.bits, format));
  return result;
}

Symbol Symbols::evaluateFloat(const core::Instruction &instruction,
                              const Symbol &a, const Symbol &b,
                              const Symbol &c) {
  Op op = instruction.op;
  Format format = instruction.format;
  if (op == Op::FLoosen)
    return a;
  if (op == Op::FNeg || op == Op::FAbs)
    return changeSignOnly(instruction, a);

  bool hasImmediate = op == Op::FRound || op == Op::FLibm ||
                      op == Op::FConvert || op == Op::FCompare;
  Term bits = terms.make({op, format, instruction.width, a.bits, b.bits, c.bits,
                          hasImmediate ? instruction.imm : 0});
  bool readsInteger = op == Op::SIToF || op == Op::UIToF;
  Term isUnknown = never;
  Term ignoresZeroSigns =
      instruction.flags & core::NoSignedZeros ? always : never;
  for (const Symbol *operand : {&a, &b, &c}) {
    isUnknown = terms.either(
        isUnknown, isOpen(*operand, readsInteger ? Format::Integer : format));
    if (!readsInteger)
      ignoresZeroSigns =
          terms.either(ignoresZeroSigns, isEitherZero(*operand, format));
  }
  if (op == Op::FToSI || op == Op::FToUI) {
    Symbol result = derive(bits, never, a);
    Term isWrong =
        terms.either(isUnknown, terms.invert(fitsInteger(instruction, a.bits)));
    result.poison = terms.either(result.poison, isWrong);
    return result;
  }

  if (ignoresZeroSigns != never && instruction.b &&
      (op == Op::FLibm || op == Op::FDiv)) {
    Term meetsZero = isZeroFloat(b.bits, format);
    if (op == Op::FLibm)
      meetsZero = terms.either(meetsZero, isZeroFloat(a.bits, format));
    isUnknown =
        terms.either(isUnknown, terms.both(ignoresZeroSigns, meetsZero));
  }
  Symbol result = derive(bits, maskIf(isUnknown, instruction.width), a, b, c);
  if (op == Op::FCompare)
    return result;

  result.computed = always;
  result.format = core::resultFormatOf(instruction);
  if (op == Op::FMinNum || op == Op::FMaxNum) {
    Term areZeros =
        terms.both(isZeroFloat(a.bits, format), isZeroFloat(b.bits, format));
    ignoresZeroSigns = terms.either(
        ignoresZeroSigns, terms.both(areZeros, terms.ne(a.bits, b.bits)));
  }
  if (ignoresZeroSigns == never)
    return result;
  return withOpenSign(
      result, terms.both(ignoresZeroSigns, isZeroFloat(bits, result.format)));
}

} // namespace assay::smt
