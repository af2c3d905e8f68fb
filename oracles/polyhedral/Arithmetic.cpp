#include "oracles/polyhedral/Arithmetic.h"

using namespace assay;
using namespace assay::poly;
using llvm::APInt;
using Big = llvm::DynamicAPInt;

static Big powerOfTwo(unsigned bits) {
  return Big(APInt::getOneBitSet(128, bits));
}

static bool fits(const Number &number, unsigned width) {
  return number.least >= -powerOfTwo(width - 1) &&
         number.most < powerOfTwo(width - 1);
}

static Set isBelow(const Aff &a, const Aff &b) {
  return combine(isl_pw_aff_lt_set, a, b);
}

void Caveats::add(const Caveats &other) {
  accumulate(unfaithful, other.unfaithful);
  accumulate(arms, other.arms);
  armPoison |= other.armPoison;
  mayPoison |= other.mayPoison;
  mustPoison |= other.mustPoison;
}

Number Arithmetic::numberFrom(const APInt &value) const {
  Big big(value.sext(128));
  return {{}, inputs.constant(value), big, big};
}

Set Arithmetic::outside(const Number &number, unsigned width) const {
  if (fits(number, width))
    return isl_set_empty(isl_set_get_space(inputs.everywhere().get()));
  APInt most = APInt::getSignedMaxValue(width);
  return isBelow(number.value, inputs.constant(~most)) |
         isBelow(inputs.constant(most), number.value);
}

void Arithmetic::define(Term index, const Big &least, const Big &most) {
  numbers[index] =
      Number{{}, inputs.index(index->depth), least, std::max(least, most)};
}

std::optional<Number> Arithmetic::numberOf(Term term) {
  if (term->readsMemory || term->op.width > 64)
    return std::nullopt;
  if (auto found = numbers.find(term); found != numbers.end())
    return found->second;
  std::optional<Number> number = computeNumber(term);
  return numbers[term] = std::move(number);
}

std::optional<Number> Arithmetic::signedOf(Term term) {
  std::optional<Number> number = numberOf(term);
  unsigned width = term->op.width;
  if (number && !fits(*number, width)) {
    accumulate(number->unfaithful, outside(*number, width));
    number->least = std::max(number->least, -powerOfTwo(width - 1));
    number->most = std::min(number->most, powerOfTwo(width - 1) - 1);
  }
  return number;
}

std::optional<Number> Arithmetic::unsignedOf(Term term) {
  std::optional<Number> number = numberOf(term);
  unsigned width = term->op.width;
  if (!number || (number->least >= 0 && number->most < powerOfTwo(width)))
    return number;
  number = signedOf(term);
  Aff isNegative =
      isl_set_indicator_function(isBelow(number->value, inputs.constant(0)));
  number->value =
      number->value +
      Aff(isl_pw_aff_scale_val(isNegative,
                               inputs.number(APInt::getOneBitSet(128, width))));
  number->least = 0;
  number->most = powerOfTwo(width) - 1;
  return number;
}

std::optional<Number> Arithmetic::linear(Term term) {
  std::optional<Number> a = numberOf(term->a()), b = numberOf(term->b());
  if (!a || !b)
    return std::nullopt;
  Number result = *a;
  result.add(*b);
  if (term->is(Op::Add))
    return Number{result, a->value + b->value, a->least + b->least,
                  a->most + b->most};
  if (term->is(Op::Sub))
    return Number{result, a->value - b->value, a->least - b->most,
                  a->most - b->least};
  if (!holds(isl_pw_aff_is_cst(a->value.get())) &&
      !holds(isl_pw_aff_is_cst(b->value.get())))
    return std::nullopt;
  auto [least, most] = std::minmax({a->least * b->least, a->least * b->most,
                                    a->most * b->least, a->most * b->most});
  return Number{result, combine(isl_pw_aff_mul, a->value, b->value), least,
                most};
}

/// Divisions, remainders, right shifts and masks, by positive constants.
std::optional<Number> Arithmetic::quotient(Term term) {
  int64_t divisor = term->b()->constant().value_or(-1);
  if (term->is(Op::LShr) || term->is(Op::AShr))
    divisor = divisor >= 0 && divisor < std::min(term->op.width, 63U)
                  ? int64_t{1} << divisor
                  : 0;
  else if (term->is(Op::And))
    divisor = llvm::isMask_64(divisor)
                  ? static_cast<int64_t>(divisor + uint64_t{1})
                  : 0;
  bool truncates = term->is(Op::SDiv) || term->is(Op::SRem);
  std::optional<Number> number = term->is(Op::And) ? numberOf(term->a())
                                 : truncates || term->is(Op::AShr)
                                     ? signedOf(term->a())
                                     : unsignedOf(term->a());
  if (!number || divisor <= 0)
    return std::nullopt;
  truncates &= number->least < 0;
  Aff by = deepen(inputs.constant(divisor), depthOf(number->value));
  Val scale = inputs.number(APInt(64, divisor));
  if (term->is(Op::SRem) || term->is(Op::URem) || term->is(Op::And))
    return Number{*number,
                  truncates ? isl_pw_aff_tdiv_r(number->value, by)
                            : isl_pw_aff_mod_val(number->value, scale),
                  Big(truncates ? 1 - divisor : 0), Big(divisor - 1)};
  return Number{*number,
                truncates ? isl_pw_aff_tdiv_q(number->value, by)
                          : isl_pw_aff_floor(isl_pw_aff_scale_down_val(
                                number->value, scale)),
                floorDiv(number->least, Big(divisor)),
                ceilDiv(number->most, Big(divisor))};
}

std::optional<Number> Arithmetic::extreme(Term term) {
  bool isSigned = term->is(Op::SMin) || term->is(Op::SMax);
  auto read = [&](Term operand) {
    return isSigned ? signedOf(operand) : unsignedOf(operand);
  };
  std::optional<Number> a = read(term->a()), b = read(term->b());
  if (!a || !b)
    return std::nullopt;
  a->add(*b);
  if (term->is(Op::SMin) || term->is(Op::UMin))
    return Number{
        *a, isl_pw_aff_coalesce(combine(isl_pw_aff_min, a->value, b->value)),
        std::min(a->least, b->least), std::min(a->most, b->most)};
  return Number{
      *a, isl_pw_aff_coalesce(combine(isl_pw_aff_max, a->value, b->value)),
      std::max(a->least, b->least), std::max(a->most, b->most)};
}

std::optional<Number> Arithmetic::choice(Term term) {
  std::optional<Truth> condition = truthOf(term->a());
  std::optional<Number> yes = numberOf(term->b()), no = numberOf(term->c());
  if (!condition || !yes || !no)
    return std::nullopt;
  Number result{*condition,
                {},
                std::min(yes->least, no->least),
                std::max(yes->most, no->most)};
  unsigned depth = std::max(
      {depthOf(condition->where), depthOf(yes->value), depthOf(no->value)});
  for (const auto &[arm, where] :
       {std::pair(*yes, condition->where), std::pair(*no, ~condition->where)}) {
    Aff piece = isl_pw_aff_intersect_domain(deepen(arm.value, depth),
                                            deepen(where, depth));
    result.value = result.value ? Aff(isl_pw_aff_coalesce(isl_pw_aff_union_add(
                                      result.value, piece)))
                                : piece;
    Flags both = yes->mustPoison & no->mustPoison,
          own = arm.mayPoison | arm.armPoison;
    result.add({arm.unfaithful ? arm.unfaithful & where : Set(), both, both,
                own, own ? where : Set()});
  }
  return result;
}

/// What it means to be poison if `condition` holds.
std::optional<Caveats> Arithmetic::poisonOf(Term condition) {
  if (Flags flag = condition->is(Op::Input) && condition->a()->constant() == 0
                       ? inputs.flagOf(condition->op.imm)
                       : 0)
    return Caveats{{}, flag, flag};
  std::optional<Truth> truth = truthOf(condition);
  if (truth)
    accumulate(truth->unfaithful, truth->where);
  return truth;
}

/// Emitter::floorDiv and ceilDiv correct a truncated quotient by its remainder.
static bool isRoundedQuotient(Term term) {
  Term quotient = term->a(), test = term->b()->a();
  if (!quotient->is(Op::SDiv) || !term->b()->is(Op::ZExt) || !test->is(Op::SLt))
    return false;
  bool roundsUp = term->is(Op::Add);
  Term remainder = test->operands[roundsUp];
  return test->operands[!roundsUp]->constant() == 0 &&
         remainder->is(Op::SRem) && remainder->operands == quotient->operands &&
         quotient->b()->constant() > 0;
}

std::optional<Number> Arithmetic::computeNumber(Term term) {
  unsigned width = term->op.width;
  if (term->is(Op::Move))
    return numberFrom(term->value);
  if (term->is(Op::Input)) {
    Aff value =
        term->a()->constant() == 0 ? inputs.parameter(term->op.imm) : Aff();
    if (!value)
      return std::nullopt;
    if (inputs.slots[term->op.imm].kind == core::InputSlot::Size)
      return Number{{}, value, Big(0), powerOfTwo(sizeBits) - 1};
    return Number{{}, value, -powerOfTwo(width - 1), powerOfTwo(width - 1) - 1};
  }
  if (width == 1) {
    std::optional<Truth> truth = truthOf(term);
    if (!truth)
      return std::nullopt;
    return Number{*truth,
                  isl_pw_aff_neg(isl_set_indicator_function(truth->where)),
                  Big(-1), Big(0)};
  }
  switch (term->op.op) {
  case Op::Add:
  case Op::Sub:
    if (std::optional<Number> number =
            isRoundedQuotient(term) ? signedOf(term->a()->a()) : std::nullopt) {
      const APInt &divisor = term->a()->b()->value;
      Aff exact =
          isl_pw_aff_scale_down_val(number->value, inputs.number(divisor));
      Big by(divisor.getSExtValue());
      return Number{*number,
                    term->is(Op::Add) ? isl_pw_aff_ceil(exact)
                                      : isl_pw_aff_floor(exact),
                    floorDiv(number->least, by), ceilDiv(number->most, by)};
    }
    [[fallthrough]];
  case Op::Mul:
    return linear(term);
  case Op::Shl:
    if (!term->b()->is(Op::Move))
      return std::nullopt;
    return numberOf(
        terms.apply(Op::Mul, term->a(),
                    terms.apply(Op::Shl, terms.constant(1, width), term->b())));
  case Op::SDiv:
  case Op::UDiv:
  case Op::SRem:
  case Op::URem:
  case Op::LShr:
  case Op::AShr:
  case Op::And:
    return quotient(term);
  case Op::SMin:
  case Op::SMax:
  case Op::UMin:
  case Op::UMax:
    return extreme(term);
  case Op::Select:
    return choice(term);
  case Op::ZExt:
    return unsignedOf(term->a());
  case Op::SExt:
    return signedOf(term->a());
  case Op::Extract:
  case Op::SizeOf:
    return term->op.imm == 0 ? numberOf(term->a()) : std::nullopt;
  case Op::PoisonIf: {
    std::optional<Number> number = numberOf(term->a());
    std::optional<Caveats> poison = poisonOf(term->b());
    if (!number || !poison)
      return std::nullopt;
    number->add(*poison);
    return number;
  }
  default:
    return std::nullopt;
  }
}

std::optional<Truth> Arithmetic::truthOf(Term term) {
  if (term->readsMemory)
    return std::nullopt;
  if (auto found = truths.find(term); found != truths.end())
    return found->second;
  std::optional<Truth> truth = computeTruth(term);
  if (truth)
    truth->where = isl_set_coalesce(truth->where);
  return truths[term] = std::move(truth);
}

std::optional<Truth> Arithmetic::comparison(Term term) {
  Term left = term->a(), right = term->b();
  bool isEquality = term->is(Op::Eq) || term->is(Op::Ne);
  // The sizes of a block are not negative, and their product does not wrap.
  if (Product bytes;
      isEquality && left->is(Op::SizeOf) && right->constant() == 0) {
    bytes = productOf(left);
    Term isZero = terms.constant(bytes.coefficient == 0, 1);
    for (Term factor : bytes.factors)
      isZero = terms.apply(Op::Or, isZero, terms.apply(Op::Eq, factor, right));
    return truthOf(term->is(Op::Eq) ? isZero : terms.negation(isZero));
  }
  // A bound by a minimum is a conjunction, and needs no pieces.
  if ((term->is(Op::SLt) || term->is(Op::SLe)) &&
      (right->is(Op::SMin) || left->is(Op::SMax))) {
    auto part = [&](unsigned which) {
      return right->is(Op::SMin)
                 ? terms.apply(term->op.op, left, right->operands[which])
                 : terms.apply(term->op.op, left->operands[which], right);
    };
    return truthOf(terms.apply(Op::And, part(0), part(1)));
  }
  std::optional<Number> a = signedOf(left), b = signedOf(right);
  if (!a || !b)
    return std::nullopt;
  a->add(*b);
  bool isStrict = term->is(Op::SLt) || term->is(Op::ULt);
  Set where = combine(term->is(Op::Eq) ? isl_pw_aff_eq_set
                      : isEquality     ? isl_pw_aff_ne_set
                      : isStrict       ? isl_pw_aff_lt_set
                                       : isl_pw_aff_le_set,
                      a->value, b->value);
  if ((term->is(Op::ULt) || term->is(Op::ULe)) &&
      (a->least < 0 || b->least < 0)) {
    Set isSmall = ~isBelow(a->value, inputs.constant(0));
    Set isHuge = isBelow(b->value, inputs.constant(0));
    where = b->least >= 0 ? where & isSmall
                          : (where & isSmall) | (isHuge & (where | isSmall));
  }
  return Truth{*a, where};
}

std::optional<Truth> Arithmetic::overflow(Term term) {
  std::optional<Number> a = signedOf(term->a()), b = signedOf(term->b());
  Op op = term->is(Op::SAddOverflows)   ? Op::Add
          : term->is(Op::SSubOverflows) ? Op::Sub
                                        : Op::Mul;
  std::optional<Number> result =
      numberOf(terms.apply(op, term->a(), term->b()));
  if (!a || !b || !result)
    return std::nullopt;
  a->add(*b);
  return Truth{*a, outside(*result, term->op.operandWidth)};
}

std::optional<Truth> Arithmetic::computeTruth(Term term) {
  switch (term->op.op) {
  case Op::Move:
    return Truth{
        {}, term->value.isZero() ? ~inputs.everywhere() : inputs.everywhere()};
  case Op::Input: {
    std::optional<Number> number = numberOf(term);
    if (!number)
      return std::nullopt;
    return Truth{*number, isBelow(number->value, inputs.constant(0))};
  }
  case Op::Eq:
  case Op::Ne:
  case Op::SLt:
  case Op::SLe:
  case Op::ULt:
  case Op::ULe:
    return comparison(term);
  case Op::SAddOverflows:
  case Op::SSubOverflows:
  case Op::SMulOverflows:
    return overflow(term);
  case Op::And:
  case Op::Or:
  case Op::Xor: {
    std::optional<Truth> a = truthOf(term->a()), b = truthOf(term->b());
    if (!a || !b)
      return std::nullopt;
    a->add(*b);
    const Set &x = a->where, &y = b->where;
    return Truth{*a, term->is(Op::And)  ? x & y
                     : term->is(Op::Or) ? x | y
                                        : (x - y) | (y - x)};
  }
  case Op::Select: {
    std::optional<Number> number = choice(term);
    if (!number)
      return std::nullopt;
    return Truth{*number, isBelow(number->value, inputs.constant(0))};
  }
  case Op::PoisonIf: {
    std::optional<Truth> truth = truthOf(term->a());
    std::optional<Caveats> poison = poisonOf(term->b());
    if (!truth || !poison)
      return std::nullopt;
    truth->add(*poison);
    return truth;
  }
  default:
    return std::nullopt;
  }
}

bool Arithmetic::areEqual(Term a, Term b, const Set &points) {
  if (a == b)
    return true;
  std::optional<Number> x = numberOf(a), y = numberOf(b);
  if (!x || !y || x->most < y->least || y->most < x->least)
    return false;
  if (Flags own = ~(x->mustPoison & y->mustPoison);
      x->allowPoison(inputs, points, own) ||
      y->allowPoison(inputs, points, own))
    return false;
  x->add(*y);
  accumulate(x->unfaithful,
             Set(combine(isl_pw_aff_ne_set, x->value, y->value)));
  return !inputs.allow(points & x->unfaithful);
}

std::optional<int64_t> Arithmetic::constantOn(Term term, const Set &points) {
  if (term->is(Op::Move))
    return term->constant();
  std::optional<Number> number = numberOf(term);
  Set some = inputs.narrow(points);
  if (!number || isEmpty(some))
    return std::nullopt;
  Val value = isl_pw_aff_eval(deepen(number->value, depthOf(some)),
                              isl_set_sample_point(some));
  if (!holds(isl_val_is_int(value.get())))
    return std::nullopt;
  int64_t guess = isl_val_get_num_si(value.get());
  return areEqual(term, terms.constant(guess, term->op.width), points)
             ? std::optional(guess)
             : std::nullopt;
}
