// Proves two sums, products or the like equal by a bijection of their terms.

#include "oracles/ir/Evaluate.h"
#include "oracles/polyhedral/Matcher.h"

using namespace assay;
using namespace assay::poly;
using llvm::APInt;

bool Matcher::isGroup(Term term, bool inSource) const {
  if (term->is(Op::FAdd) || term->is(Op::FMul))
    return !inSource || term->op.flags & core::Reassociate;
  return term->readsMemory &&
         llvm::is_contained({Op::Add, Op::Mul, Op::And, Op::Or, Op::Xor,
                             Op::SMin, Op::SMax, Op::UMin, Op::UMax,
                             Op::FMinimum, Op::FMaximum},
                            term->op.op);
}

static bool isNeutral(const core::Instruction &op, const APInt &value,
                      bool padsFloats) {
  if (core::isFloatOp(op.op)) {
    llvm::APFloat number(core::semanticsOf(op.format), value);
    if (op.op == Op::FAdd || op.op == Op::FMul)
      return padsFloats &&
             (op.op == Op::FAdd ? number.isZero() : number.isExactlyValue(1));
    return number.isInfinity() &&
           number.isNegative() == (op.op == Op::FMaximum);
  }
  return op.op == Op::Mul                        ? value.isOne()
         : op.op == Op::And || op.op == Op::UMin ? value.isAllOnes()
         : op.op == Op::SMin                     ? value.isMaxSignedValue()
         : op.op == Op::SMax                     ? value.isMinSignedValue()
                                                 : value.isZero();
}

/// The instances at which `side` is plainly a constant, as a product of pads
/// is.
static std::vector<std::pair<Set, APInt>> constantsOf(Dataflow &flow, Side side,
                                                      unsigned depth = 0) {
  constexpr unsigned maxDepth = 3;
  std::vector<std::pair<Set, APInt>> all;
  Term term = side.term;
  if (term->is(Op::Move))
    return {{side.scope->domain, term->value}};
  if (const Pieces *pieces = flow.expand(side)) {
    for (const Piece &piece : Pieces(*pieces))
      for (const auto &[where, value] : constantsOf(flow, piece.side, depth))
        all.emplace_back(domainOf(into(piece.step, where)), value);
    return all;
  }
  if (depth == maxDepth || !core::isPure(term->op.op) || !term->a() ||
      term->c() || term->op.flags & core::NoSignedZeros)
    return all;
  auto left = constantsOf(flow, {term->a(), side.scope}, depth + 1);
  auto right = term->b() && !left.empty()
                   ? constantsOf(flow, {term->b(), side.scope}, depth + 1)
                   : left;
  for (const auto &[here, a] : left)
    for (const auto &[there, b] : right) {
      core::Value value = core::evaluate(term->op, core::Value(a),
                                         core::Value(b), core::Value(b));
      if (!(value.marks & ~core::Loose) && value.unspecified.isZero() &&
          !(core::statedFreedoms(term->op) & core::Approximate))
        all.emplace_back(here & there, value.bits);
    }
  return all;
}

/// The terms that one op folds into a value, for each of a set of roots.
struct Matcher::Bag {
  struct Link {
    /// Null above the root.
    const Side *parent;
    Piece child;
  };
  struct Member {
    /// From a root to the instances that are folded into it.
    Map reach;
    bool isOpen = false, hasLinks = false;
  };
  /// `step` maps the coordinates of a root, and then those of the op that takes
  /// the term, to the term's instance.
  struct Leaf {
    Side side;
    Map step;
    /// The part that has no partner yet.
    Map left = step;
  };

  bool isMember(Term term) const {
    return term->op.op == op.op && term->op.format == op.format &&
           matcher.isGroup(term, inSource);
  }
  Map reachOf(const Link &link) const {
    return link.parent ? members.at(*link.parent).reach : top;
  }
  bool isOneOp() const {
    return members.size() == 1 && llvm::count_if(links, [&](const Link &link) {
                                    return isMember(link.child.side.term);
                                  }) == 1;
  }
  void visit(Side side, const Map &reach);
  void verify();
  std::vector<Leaf> collect(Side root, const Map &start);

  Matcher &matcher;
  bool inSource;
  const core::Instruction &op;
  Dataflow &flow = inSource ? matcher.sourceFlow : matcher.targetFlow;
  Map top;
  std::map<Side, Member> members;
  std::deque<Link> links;
};

/// Guesses at each member's instances.
void Matcher::Bag::visit(Side side, const Map &reach) {
  if (!isMember(side.term) || isEmpty(reach))
    return;
  auto &[key, member] = *members.try_emplace(side).first;
  if (member.reach && includes(member.reach, reach))
    return;
  accumulate(member.reach, reach);
  if (member.isOpen)
    member.reach =
        generalize(member.reach) & allPairs(domainOf(top), side.scope->domain);
  if (!std::exchange(member.hasLinks, true))
    for (Term operand : {side.term->a(), side.term->b()})
      for (const Piece &piece : flow.piecesOf({operand, side.scope}))
        links.push_back({&key, piece});
  bool wasOpen = std::exchange(member.isOpen, true);
  for (size_t number = 0; number < links.size(); ++number)
    if (const Link &link = links[number];
        link.parent == &key && isMember(link.child.side.term))
      visit(link.child.side, chain(member.reach, link.child.step));
  member.isOpen = wasOpen;
}

/// From a root with an instance of the parent, to that root with the child's.
static Map alongLink(const Map &reach, const Map &step) {
  return isl_map_flatten(isl_map_intersect_domain(
      isl_map_product(identityOn(domainOf(reach)), step), isl_map_wrap(reach)));
}

/// A guess is exact if each of its instances is taken once: all chains of
/// takers then end at the root.
void Matcher::Bag::verify() {
  Inputs &inputs = matcher.context.inputs;
  const char *reason = "a sum whose terms cannot be listed";
  for (const auto &[side, member] : members) {
    Set left = pairsOf(member.reach);
    for (const Link &link : links) {
      if (link.child.side != side)
        continue;
      Map along = alongLink(reachOf(link), link.child.step);
      Set taken = rangeOf(along);
      if (!holds(isl_map_is_injective(along.get())) ||
          inputs.allow(taken - left))
        throw Unproved{reason};
      left = left - taken;
    }
    if (inputs.allow(left))
      throw Unproved{reason};
  }
}

std::vector<Matcher::Bag::Leaf> Matcher::Bag::collect(Side root,
                                                      const Map &start) {
  top = start;
  links.push_back({nullptr, {root, identityOn(root.scope->domain)}});
  visit(root, start);
  verify();
  std::vector<Leaf> leaves;
  for (const Link &link : links) {
    if (isMember(link.child.side.term))
      continue;
    Map step = isl_map_project_out(alongLink(reachOf(link), link.child.step),
                                   isl_dim_out, 0, inputsOf(top));
    for (const auto &[where, value] : constantsOf(flow, link.child.side))
      if (isNeutral(op, value, matcher.padsFloats))
        step = step - into(step, where);
    if (!isEmpty(step))
      leaves.push_back({link.child.side, isl_map_coalesce(step)});
  }
  return leaves;
}

void Matcher::proveBags(Side s, Side t, const Map &claim,
                        const core::Instruction &op) {
  Set roots = pairsOf(claim);
  Bag own{*this, true, op}, other{*this, false, op};
  std::vector<Bag::Leaf> wanted =
      own.collect(s, coordinatesOf(roots, 0, inputsOf(claim)));
  std::vector<Bag::Leaf> given =
      other.collect(t, coordinatesOf(roots, inputsOf(claim), outputsOf(claim)));
  if (own.isOneOp() && other.isOneOp())
    return proveOperands(s, t, claim);
  if (op.op == Op::FAdd || op.op == Op::FMul) {
    hasRegroupedFloats = true;
    uint16_t common = source.program.commonFreedoms() | core::Reassociate |
                      core::NoSignedZeros;
    for (Side side : llvm::make_first_range(other.members))
      if (core::statedFreedoms(side.term->op) & ~common)
        throw Unproved{"a float op with a freedom of the target's own"};
  } else if (llvm::any_of(other.members, [&](const auto &member) {
               return member.first.term->op.flags & core::NoSignedZeros;
             })) {
    throw Unproved{"a float op with a freedom of the target's own"};
  }

  // A term of a minimum or the like may come any number of times.
  bool countsTerms = llvm::is_contained(
      {Op::Add, Op::Mul, Op::Xor, Op::FAdd, Op::FMul}, op.op);
  for (Bag::Leaf &a : wanted)
    for (Bag::Leaf &b : given) {
      Map pairs = agreeingOn(
          chain(chain(countsTerms ? a.left : a.step, guess(a.side, b.side)),
                reverse(countsTerms ? b.left : b.step)),
          depthOf(roots));
      if (isEmpty(pairs) ||
          (countsTerms && !holds(isl_map_is_bijective(pairs.get()))))
        continue;
      prove(a.side, b.side,
            isl_map_coalesce(chain(chain(reverse(a.step), pairs), b.step)));
      a.left = isl_map_subtract_domain(a.left, domainOf(pairs));
      b.left = isl_map_subtract_domain(b.left, rangeOf(pairs));
    }
  for (const Bag::Leaf &leaf : llvm::concat<Bag::Leaf>(wanted, given))
    differ(leaf.left, "a sum with a term too many or too few");
}
