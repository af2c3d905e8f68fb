#include "oracles/smt/CaseSplit.h"

#include "oracles/smt/Ranges.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ConstantRange;

namespace assay::smt {

namespace {
class CaseSplitter {
public:
  CaseSplitter(Terms &terms, int64_t &budget) : terms(terms), budget(budget) {}

  /// The values that terms are confined to, in one case.
  using Facts = llvm::SmallDenseMap<uint32_t, ConstantRange, 8>;

  Term split(Term formula, const Sides &sides, const Facts &facts,
             unsigned depth);

  /// Of the cases that are left.
  Sides remaining;

private:
  std::optional<Term> chooseCondition(Term formula, const Sides &sides);
  void learn(Term condition, bool holds, Facts &facts);
  /// `node`, or a constant if the ranges of its operands settle it.
  Term rebuild(Term term, const Node &node, Facts &derived);
  /// Rewrites the formula and its sides for the case that `facts` describe.
  void specialize(Term &formula, Sides &sides, Facts facts);
  ConstantRange rangeOf(Term term, const Facts &facts) {
    auto found = facts.find(term.id);
    return found != facts.end() ? found->second : terms.ranges().of(term);
  }

  Terms &terms;
  int64_t &budget;
};
} // namespace

/// The oldest test that steers a choice of one side alone.
std::optional<Term> CaseSplitter::chooseCondition(Term formula,
                                                  const Sides &sides) {
  std::vector<Term> shared = sides.shared(terms), conditions;
  auto isShared = [&](Term term) { return llvm::binary_search(shared, term); };
  for (Term term : terms.cone(formula, isShared))
    if (Node node = terms.node(term);
        node.op == Op::Select && node.width > 1 && !isShared(term))
      conditions.push_back(node.a);
  auto isTest = [&](Term term) {
    return !llvm::is_contained({Op::And, Op::Xor, Op::Select},
                               terms.opOf(term));
  };
  std::vector<Term> parts = terms.cone(conditions, isTest);
  auto oldest = llvm::find_if(parts, isTest);
  return oldest == parts.end() ? std::nullopt : std::optional(*oldest);
}

void CaseSplitter::learn(Term condition, bool holds, Facts &facts) {
  using llvm::CmpInst;
  facts.insert_or_assign(condition.id, ConstantRange(llvm::APInt(1, holds)));
  Node test = terms.node(condition);
  if (test.op != Op::Eq && test.op != Op::ULt && test.op != Op::SLt)
    return;
  CmpInst::Predicate predicate = test.op == Op::Eq    ? CmpInst::ICMP_EQ
                                 : test.op == Op::ULt ? CmpInst::ICMP_ULT
                                                      : CmpInst::ICMP_SLT;
  if (!holds)
    predicate = CmpInst::getInversePredicate(predicate);
  if (terms.isConstant(test.a)) {
    std::swap(test.a, test.b);
    predicate = CmpInst::getSwappedPredicate(predicate);
  }
  if (!terms.isConstant(test.b))
    return;
  ConstantRange allowed =
      ConstantRange::makeExactICmpRegion(predicate, terms.valueOf(test.b));
  for (Term subject = test.a;;) {
    allowed = allowed.intersectWith(rangeOf(subject, facts));
    facts.insert_or_assign(subject.id, allowed);
    Node node = terms.node(subject);
    if (node.op == Op::Add && terms.isConstant(node.b))
      allowed = allowed.subtract(terms.valueOf(node.b));
    else if (node.op == Op::SExt)
      allowed = allowed.truncate(terms.widthOf(node.a));
    else if (node.op == Op::Concat && terms.isZero(node.a))
      allowed = allowed.truncate(terms.widthOf(node.b));
    else
      return;
    subject = node.op == Op::Concat ? node.b : node.a;
  }
}

Term CaseSplitter::rebuild(Term term, const Node &given, Facts &facts) {
  Term result = given == terms.node(term) ? term : terms.make(given);
  if (terms.isConstant(result))
    return result;
  std::optional<ConstantRange> range;
  Node node = terms.node(result);
  if (llvm::any_of(std::array{node.a, node.b, node.c},
                   [&](Term operand) { return facts.contains(operand.id); }))
    range = rangeOfOp(node, rangeOf(node.a, facts), rangeOf(node.b, facts),
                      rangeOf(node.c, facts));
  for (Term name : {term, result})
    if (auto found = facts.find(name.id); found != facts.end())
      range = range ? range->intersectWith(found->second) : found->second;
  if (!range || range->isFullSet() || range->isEmptySet())
    return result;
  if (range->isSingleElement())
    return terms.constant(range->getLower());
  facts.insert_or_assign(result.id, *range);
  return result;
}

void CaseSplitter::specialize(Term &formula, Sides &sides, Facts facts) {
  std::vector<Term> order = terms.cone(formula), results;
  budget -= order.size() + sides.source.size() + sides.target.size();
  auto resultOf = [&](Term term) {
    auto place = llvm::lower_bound(order, term);
    if (!term.isNode() || place == order.end() || *place != term)
      return term.isNode() ? never : term;
    return results[place - order.begin()];
  };
  for (Term term : order) {
    Node node = terms.node(term);
    for (Term *operand : {&node.a, &node.b, &node.c})
      *operand = resultOf(*operand);
    results.push_back(rebuild(term, node, facts));
  }
  formula = resultOf(formula);
  sides = sides.rewritten(resultOf);
}

Term CaseSplitter::split(Term formula, const Sides &sides, const Facts &facts,
                         unsigned depth) {
  constexpr unsigned maxDepth = 200;
  if (formula == never || budget < 0)
    return formula;
  std::optional<Term> condition = chooseCondition(formula, sides);
  if (!condition || depth > maxDepth) {
    llvm::append_range(remaining.source, sides.source);
    llvm::append_range(remaining.target, sides.target);
    return formula;
  }
  auto given = [&](bool holds) {
    Facts more = facts;
    learn(*condition, holds, more);
    if (llvm::any_of(more, [](auto &fact) { return fact.second.isEmptySet(); }))
      return never;
    Term part = formula;
    Sides partSides = sides;
    specialize(part, partSides, more);
    return split(part, partSides, more, depth + 1);
  };
  Term ifTrue = given(true);
  return terms.select(*condition, ifTrue, given(false));
}

std::optional<std::pair<Term, Sides>> splitIntoCases(Terms &terms, Term formula,
                                                     const Sides &sides,
                                                     int64_t &budget) {
  CaseSplitter splitter(terms, budget);
  Term rest = splitter.split(formula, sides, CaseSplitter::Facts(), 0);
  if (budget < 0 && rest != never)
    return std::nullopt;
  return std::pair(rest, std::move(splitter.remaining));
}

} // namespace assay::smt
