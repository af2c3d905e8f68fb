#include "oracles/smt/Symbols.h"

#include "oracles/ir/Evaluate.h"

namespace assay::smt {

/// The condition under which `mask` is all ones, if it is zero otherwise. Most
/// masks are, and keeping them so leaves the solver only truth values.
static std::optional<Term> wholeIf(Terms &terms, Term mask) {
  if (terms.widthOf(mask) == 1)
    return mask;
  if (terms.isZero(mask) || terms.isOnes(mask))
    return terms.isZero(mask) ? never : always;
  Node node = terms.node(mask);
  if (node.op == Op::Select && terms.isOnes(node.b) && terms.isZero(node.c))
    return node.a;
  if (node.op == Op::Select && terms.isZero(node.b) && terms.isOnes(node.c))
    return terms.invert(node.a);
  return std::nullopt;
}

Term Symbols::maskIf(Term condition, unsigned width) {
  if (condition == never)
    return never;
  return terms.select(condition, terms.ones(width), terms.zero(width));
}

Term Symbols::unite(Term mask, Term other) {
  if (mask == never || other == never)
    return mask == never ? other : mask;
  std::optional<Term> a = wholeIf(terms, mask), b = wholeIf(terms, other);
  return a && b ? maskIf(terms.either(*a, *b), terms.widthOf(mask))
                : terms.apply(Op::Or, mask, other);
}

Symbol Symbols::unspecified(unsigned width,
                            llvm::function_ref<Term()> freeBits) {
  usedReading = true;
  if (reading == Reading::Masked || reading == Reading::Frozen)
    return masked(width);
  if (reading == Reading::Poison)
    return {.bits = terms.zero(width), .poison = always};
  return {freeBits ? freeBits() : terms.fresh(width)};
}

Symbol Symbols::spelledOut(Symbol a) {
  if (a.computed == never)
    return a;
  Term payload =
      terms.constant(core::bitsThatNaNsVary(core::semanticsOf(a.format)));
  Term varies = terms.both(a.computed, terms.isNaN(a.bits, a.format));
  a.mask = unite(a.mask, terms.select(varies, payload, terms.zero(widthOf(a))));
  if (terms.isZero(a.mask))
    a.mask = never;
  return ignoringPayload(a, a.format);
}

Symbol Symbols::ignoringPayload(Symbol a, Format format) {
  if (a.format != format)
    return spelledOut(a);
  a.computed = never;
  a.format = Format::Integer;
  return a;
}

Term Symbols::maskOf(const Symbol &a) {
  Term mask = spelledOut(a).mask;
  return mask == never ? terms.zero(widthOf(a)) : mask;
}

Term Symbols::hasUnspecified(const Symbol &a) {
  Term mask = spelledOut(a).mask;
  std::optional<Term> whole = wholeIf(terms, mask);
  return whole ? *whole : terms.nonZero(mask);
}

Term Symbols::differsOutside(Term mask, Term a, Term b) {
  if (std::optional<Term> whole = wholeIf(terms, mask))
    return terms.both(terms.invert(*whole), terms.ne(a, b));
  Term kept = terms.invert(mask), left = terms.apply(Op::And, a, kept);
  return terms.ne(left, terms.apply(Op::And, b, kept));
}

Term Symbols::isKnownNaN(const Symbol &a, Format format) {
  Term mask = ignoringPayload(a, format).mask;
  Term fixed =
      terms.constant(~core::bitsThatNaNsVary(core::semanticsOf(format)));
  std::optional<Term> whole = wholeIf(terms, mask);
  Term mayBeNumber =
      whole ? *whole : terms.nonZero(terms.apply(Op::And, mask, fixed));
  return terms.both(terms.isNaN(a.bits, format), terms.invert(mayBeNumber));
}

Term Symbols::isEitherZero(const Symbol &a, Format format) {
  Term mask = ignoringPayload(a, format).mask;
  if (wholeIf(terms, mask))
    return never;
  unsigned signBit = widthOf(a) - 1;
  Term onlySign =
      terms.both(terms.extract(mask, signBit, 1),
                 terms.invert(terms.nonZero(terms.extract(mask, 0, signBit))));
  return terms.both(onlySign, isZeroFloat(a.bits, format));
}

Term Symbols::isOpen(const Symbol &a, Format format) {
  if (format == Format::Integer)
    return hasUnspecified(a);
  Term mask = ignoringPayload(a, format).mask;
  if (std::optional<Term> whole = wholeIf(terms, mask))
    return *whole;
  // In this form it folds to false for a sign that only a zero leaves open.
  unsigned signBit = widthOf(a) - 1;
  Term matters =
      terms.either(terms.nonZero(terms.extract(mask, 0, signBit)),
                   terms.both(terms.extract(mask, signBit, 1),
                              terms.invert(isZeroFloat(a.bits, format))));
  return terms.both(matters, terms.invert(isKnownNaN(a, format)));
}

Symbol Symbols::derive(Term bits, Term mask, const Symbol &a, const Symbol &b,
                       const Symbol &c) {
  return {.bits = bits,
          .poison = terms.either(terms.either(a.poison, b.poison), c.poison),
          .mask = terms.isZero(mask) ? never : mask,
          .provenance = terms.either(terms.either(a.provenance, b.provenance),
                                     c.provenance)};
}

Symbol Symbols::dependingOn(Term bits, const Symbol &a, const Symbol &b) {
  return unspecifiedIf(terms.either(hasUnspecified(a), hasUnspecified(b)),
                       derive(bits, never, a, b));
}

Symbol Symbols::choose(Term condition, Symbol ifTrue, Symbol ifFalse) {
  if (!condition.isNode())
    return condition == always ? ifTrue : ifFalse;
  if (ifTrue.computed != never && ifFalse.computed != never &&
      ifTrue.format != ifFalse.format)
    ifFalse = spelledOut(ifFalse);
  auto pick = [&](Term Symbol::*part) {
    return terms.select(condition, ifTrue.*part, ifFalse.*part);
  };
  Symbol result{pick(&Symbol::bits), pick(&Symbol::poison), never,
                pick(&Symbol::provenance), pick(&Symbol::computed)};
  if (result.computed != never)
    result.format = std::max(ifTrue.format, ifFalse.format);

  unsigned width = widthOf(result);
  std::optional<Term> yes = wholeIf(terms, ifTrue.mask),
                      no = wholeIf(terms, ifFalse.mask);
  if (yes && no) {
    result.mask = maskIf(terms.select(condition, *yes, *no), width);
    return result;
  }
  for (Term *mask : {&ifTrue.mask, &ifFalse.mask})
    if (*mask == never)
      *mask = terms.zero(width);
  if (Term mask = pick(&Symbol::mask); !terms.isZero(mask))
    result.mask = mask;
  return result;
}

Symbol Symbols::extract(const Symbol &a, unsigned lowBit, unsigned width) {
  if (width == widthOf(a))
    return a;
  Term mask = spelledOut(a).mask;
  return derive(terms.extract(a.bits, lowBit, width),
                mask == never ? never : terms.extract(mask, lowBit, width), a);
}

Symbol Symbols::concat(const Symbol &high, const Symbol &low) {
  Term bits = terms.concat(high.bits, low.bits);
  if (high.isPlain() && low.isPlain())
    return {bits};
  return derive(bits, terms.concat(maskOf(high), maskOf(low)), high, low);
}

/// The operands are spelled out, and one of them has a mask.
Term Symbols::integerMask(const Node &node, const Symbol &a, const Symbol &b,
                          const Symbol &c) {
  auto apply = [&](Op op, Term x, Term y) { return terms.apply(op, x, y); };
  auto onMasks = [&](Term first, Term second) {
    Node shifted = node;
    shifted.a = first;
    shifted.b = second;
    return terms.make(shifted);
  };
  switch (node.op) {
  case Op::ZExt:
  case Op::SExt:
    return onMasks(a.mask, never);
  case Op::And:
  case Op::Or: {
    auto mayLetThrough = [&](const Symbol &operand) {
      return apply(Op::Or, maskOf(operand),
                   node.op == Op::And ? operand.bits
                                      : terms.invert(operand.bits));
    };
    Term some = apply(Op::And, unite(a.mask, b.mask), mayLetThrough(a));
    return apply(Op::And, some, mayLetThrough(b));
  }
  case Op::Xor:
    return unite(a.mask, b.mask);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr: {
    Term shifted = a.mask == never ? never : onMasks(a.mask, b.bits);
    return unite(maskIf(hasUnspecified(b), node.width),
                 terms.isZero(shifted) ? never : shifted);
  }
  case Op::Add:
  case Op::Sub:
  case Op::Mul: {
    // Carries only go upwards.
    Term some = unite(a.mask, b.mask);
    if (wholeIf(terms, some))
      return some;
    return apply(Op::Or, some, apply(Op::Sub, terms.zero(node.width), some));
  }
  case Op::Eq:
  case Op::Ne: {
    Term some = unite(a.mask, b.mask);
    if (std::optional<Term> whole = wholeIf(terms, some))
      return *whole;
    Term surelyDiffer = differsOutside(some, a.bits, b.bits);
    return terms.both(terms.nonZero(some), terms.invert(surelyDiffer));
  }
  default: {
    Term any = never;
    for (const Symbol *operand : {&a, &b, &c})
      any = terms.either(any, hasUnspecified(*operand));
    return maskIf(any, node.width);
  }
  }
}

Symbol Symbols::evaluateSelect(const Symbol &a, const Symbol &b,
                               const Symbol &c) {
  Symbol result = choose(a.bits, b, c);
  if (a.isPlain())
    return result;
  Term isUnknown = hasUnspecified(a);
  hasCoarseMask |= isUnknown != never;
  auto mark = [&](Term Symbol::*part) {
    Term ofEither = terms.both(isUnknown, terms.either(b.*part, c.*part));
    result.*part = terms.either(terms.either(result.*part, a.*part), ofEither);
  };
  mark(&Symbol::poison);
  mark(&Symbol::provenance);
  return unspecifiedIf(isUnknown, result);
}

Symbol Symbols::evaluate(const core::Instruction &instruction, const Symbol &a,
                         const Symbol &b, const Symbol &c) {
  switch (instruction.op) {
  case Op::Move:
    return a;
  case Op::Select:
    return evaluateSelect(a, b, c);
  case Op::Extract:
    return extract(a, instruction.imm, instruction.width);
  case Op::Concat:
    return concat(a, b);
  case Op::PoisonIf: {
    Symbol result = a;
    Term mayHold = terms.either(b.bits, hasUnspecified(b));
    result.poison = terms.either(terms.either(a.poison, b.poison), mayHold);
    result.provenance = terms.either(a.provenance, b.provenance);
    return result;
  }
  case Op::Freeze:
    return freeze(a);
  default:
    break;
  }
  if (core::isFloatOp(instruction.op))
    return evaluateFloat(instruction, a, b, c);

  Node node{.op = instruction.op,
            .width = instruction.width,
            .a = a.bits,
            .b = b.bits,
            .c = c.bits,
            .imm = instruction.op == Op::Mix ? instruction.imm : 0};
  Symbol x = spelledOut(a), y = spelledOut(b), z = spelledOut(c);
  bool hasMask = x.mask != never || y.mask != never || z.mask != never;
  Term bits = terms.make(node);
  // Beside known bits, these leave each unspecified bit free.
  bool keepsBitsApart =
      node.op == Op::ZExt || (node.op >= Op::And && node.op <= Op::Xor) ||
      ((node.op == Op::Shl || node.op == Op::LShr) && y.mask == never);
  hasCoarseMask |=
      hasMask && !keepsBitsApart && (a.mask != never || b.mask != never);
  return derive(bits, hasMask ? integerMask(node, x, y, z) : never, a, b, c);
}

} // namespace assay::smt
