#include "oracles/polyhedral/Matcher.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace assay::poly;

static bool commutes(Op op) {
  return llvm::is_contained({Op::Add, Op::Mul, Op::And, Op::Or, Op::Xor,
                             Op::SMin, Op::SMax, Op::UMin, Op::UMax, Op::Eq,
                             Op::Ne, Op::FAdd, Op::FMul, Op::FFma, Op::FMinimum,
                             Op::FMaximum},
                            op);
}

static bool haveOneOp(Term s, Term t) {
  auto key = [](const core::Instruction &op) {
    return std::tuple(op.op, op.format, op.width, op.operandWidth, op.imm);
  };
  return key(s->op) == key(t->op) && s->value == t->value &&
         !s->a() == !t->a() && !s->b() == !t->b();
}

/// Whether the target's op may give a result that the source's may not.
static bool isFreer(const core::Instruction &target,
                    const core::Instruction &source) {
  if (!core::isFloatOp(target.op))
    return target.flags != source.flags;
  return (core::statedFreedoms(target) | (target.flags & core::NoSignedZeros)) &
         ~source.flags;
}

/// The values of two numbers at the pairs of instances of `claim`.
static Map pairsWhere(const Map &claim, const Aff &s, const Aff &t,
                      bool areEqual) {
  Map equal = chain(isl_map_from_pw_aff(deepen(s, inputsOf(claim))),
                    reverse(isl_map_from_pw_aff(deepen(t, outputsOf(claim)))));
  return areEqual ? claim & equal : claim - equal;
}

void Matcher::differ(const Map &claim, const char *what) {
  context.inputs.forbid(domainOf(claim), what);
}

/// Whether `claim` has been assumed. Otherwise it is from now on.
bool Matcher::isSettled(Side s, Side t, Map &claim, bool isHead) {
  Claim &known = claims[{s, t}];
  if (std::exchange(known.latest, claim).get() == claim.get())
    return true;
  if (!isHead)
    return false;
  if (known.assumed && includes(known.assumed, claim))
    return true;
  if (known.open > 0 && known.assumed)
    claim = generalize(known.assumed | claim) &
            allPairs(context.inputs.narrow(s.scope->domain), t.scope->domain);
  accumulate(known.assumed, claim);
  return false;
}

/// Settles the terms that are affine, or have no operands.
bool Matcher::provePlainly(Side s, Side t, const Map &claim) {
  // Undef is a choice of each use, and poison does not refine it.
  bool isOpen = s.term->is(Op::Unspecified) &&
                (!source.program.hasUndef || t.term->is(Op::Unspecified));
  if (isOpen || (s.term->is(Op::PoisonIf) && !s.term->a())) {
    hasOpenValues |= context.inputs.allow(domainOf(claim));
    return true;
  }
  if (s.term->is(Op::InputBlock) && s.term == t.term) {
    differ(claim - agreeingOn(claim, inputsOf(claim)),
           "the target reads another element");
    return true;
  }
  std::optional<Number> a = context.arithmetic.numberOf(s.term);
  std::optional<Number> b = a && s.term->op.width == t.term->op.width
                                ? context.arithmetic.numberOf(t.term)
                                : std::nullopt;
  Inputs &inputs = context.inputs;
  if (!b || (a->unfaithful && inputs.allow(domainOf(claim) & a->unfaithful)) ||
      (b->unfaithful && inputs.allow(rangeOf(claim) & b->unfaithful)) ||
      b->allowPoison(inputs, rangeOf(claim), ~a->mustPoison))
    return false;
  differ(pairsWhere(claim, a->value, b->value, false),
         "the target computes another number");
  return true;
}

bool Matcher::resemble(Side s, Side t) {
  for (const Piece &own : sourceFlow.piecesOf(s))
    for (const Piece &other : targetFlow.piecesOf(t))
      if (Term a = own.side.term, b = other.side.term;
          haveOneOp(a, b) ||
          (!a->readsMemory && a->depth && !b->readsMemory && b->depth))
        return true;
  return false;
}

void Matcher::proveOperands(Side s, Side t, const Map &claim) {
  if (!haveOneOp(s.term, t.term) || !s.term->a() ||
      isFreer(t.term->op, s.term->op))
    return differ(claim, "the target computes with another op");
  std::array<Term, 3> own = s.term->operands, other = t.term->operands;
  auto fit = [&](Term a, Term b) {
    return resemble({own[0], s.scope}, {a, t.scope}) &&
           resemble({own[1], s.scope}, {b, t.scope});
  };
  if (commutes(s.term->op.op) && !fit(other[0], other[1]) &&
      fit(other[1], other[0]))
    std::swap(other[0], other[1]);
  // A recurrence mostly runs through the first operand, and a fault is found
  // sooner in the others.
  for (auto [a, b] : llvm::reverse(llvm::zip_equal(own, other)))
    if (a)
      prove({a, s.scope}, {b, t.scope}, claim, /*isHead=*/false);
}

void Matcher::prove(Side s, Side t, Map claim, bool isHead) {
  constexpr unsigned maxDepth = 1000;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth > maxDepth)
    throw Unproved{"too deep an expression"};
  if (s.term == t.term && s.term->isClosed() && !s.term->is(Op::Alloc))
    return;
  for (bool inSource : {true, false})
    if (const Pieces *pieces =
            inSource ? sourceFlow.expand(s) : targetFlow.expand(t)) {
      for (const Piece &piece : Pieces(*pieces))
        if (Map next = inSource ? chain(reverse(piece.step), claim)
                                : chain(claim, piece.step);
            !isEmpty(next))
          prove(inSource ? piece.side : s, inSource ? t : piece.side,
                isl_map_coalesce(next));
      return;
    }
  if (provePlainly(s, t, claim) || isSettled(s, t, claim, isHead))
    return;

  unsigned &open = claims[{s, t}].open;
  llvm::SaveAndRestore inProgress(open, open + 1);
  bool ownIsGroup = isGroup(s.term, true),
       otherIsGroup = isGroup(t.term, false);
  hasGroups |= ownIsGroup;
  if (s.term->is(Op::PoisonIf) && !t.term->is(Op::PoisonIf))
    prove({s.term->a(), s.scope}, t, claim, /*isHead=*/false);
  else if (regroups &&
           (ownIsGroup ||
            (otherIsGroup && (padsFloats || !core::isFloatOp(t.term->op.op)))))
    proveBags(s, t, claim, (ownIsGroup ? s : t).term->op);
  else
    proveOperands(s, t, claim);
}

Map Matcher::guess(Side s, Side t) {
  Map all = allPairs(s.scope->domain, t.scope->domain),
      none = isl_map_empty(isl_map_get_space(all.get()));
  // A recurrence says nothing of itself.
  auto [entry, isNew] = guesses.try_emplace({s, t}, all);
  constexpr unsigned maxDepth = 1000;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (!isNew || depth > maxDepth || (s.term == t.term && s.term->isClosed()))
    return entry->second;
  Map result = none;
  std::optional<Number> a = context.arithmetic.numberOf(s.term),
                        b = context.arithmetic.numberOf(t.term);
  if (sourceFlow.expand(s) || targetFlow.expand(t)) {
    for (const Piece &own : sourceFlow.piecesOf(s))
      for (const Piece &other : targetFlow.piecesOf(t))
        if (Map equal = guess(own.side, other.side); !isEmpty(equal))
          result = result | chain(chain(own.step, equal), reverse(other.step));
  } else if (a && b) {
    result = pairsWhere(all, a->value, b->value, true);
  } else if (s.term->is(Op::Unspecified)) {
    result = all;
  } else if (haveOneOp(s.term, t.term)) {
    result = s.term->is(Op::InputBlock) ? agreeingOn(all, inputsOf(all)) : all;
    std::array<Term, 3> other = t.term->operands;
    if (commutes(s.term->op.op) &&
        !resemble({s.term->a(), s.scope}, {other[0], t.scope}))
      std::swap(other[0], other[1]);
    for (auto [x, y] : llvm::zip(s.term->operands, other))
      if (x)
        result = result & guess({x, s.scope}, {y, t.scope});
  }
  return entry->second = isl_map_coalesce(result);
}

void Matcher::matchObservations() {
  bool comparesIdentity =
      source.program.observesIdentity && target.program.observesIdentity;
  auto compared = [&](const Model &model) {
    return llvm::filter_to_vector(
        model.observations, [&](const Observation &each) {
          return (comparesIdentity || !each.label->needsIdentity()) &&
                 context.inputs.allow(each.value.scope->domain);
        });
  };
  auto own = compared(source), other = compared(target);
  if (own.size() != other.size())
    throw Unproved{"the programs show different things"};
  for (size_t number = 0; number < own.size(); ++number) {
    const Observation &s = own[number], &t = other[number];
    const Scope &here = *s.value.scope, &there = *t.value.scope;
    if (s.label->name != t.label->name || s.label->role != t.label->role ||
        s.format != t.format ||
        s.value.term->op.width != t.value.term->op.width ||
        here.depth() != there.depth() ||
        (number > 0 &&
         here.loopsSharedWith(*own[number - 1].value.scope) !=
             there.loopsSharedWith(*other[number - 1].value.scope)))
      throw Unproved{"the programs show different things"};
    context.inputs.forbid((here.domain - there.domain) |
                              (there.domain - here.domain),
                          "the programs show different elements");
    prove(s.value, t.value,
          identityOn(context.inputs.narrow(here.domain & there.domain)));
  }
}

/// Wherever a check of the target fails, one of the source must.
void Matcher::matchChecks() {
  for (Side check : target.checks) {
    Set left = check.scope->domain;
    for (Side own : source.checks) {
      if (!context.inputs.allow(left))
        break;
      if (Map pairs = into(guess(own, check), left); !isEmpty(pairs)) {
        prove(own, check, pairs);
        left = left - rangeOf(pairs);
      }
    }
    context.inputs.forbid(left, "a check that only the target makes");
  }
}

void Matcher::run() {
  matchObservations();
  matchChecks();
}
