#include "oracles/smt/Decision.h"

#include "oracles/smt/CaseSplit.h"
#include "oracles/smt/Regroup.h"
#include "oracles/smt/Valuation.h"

#include "llvm/ADT/STLExtras.h"

namespace assay::smt {

Outcome Decider::ask(Query query, unsigned divisor) {
  query.resourceLimit =
      std::clamp<int64_t>(allowance.total, 0, allowance.perQuery / divisor);
  Outcome outcome = solver.check(terms, query);
  allowance.total -= outcome.work;
  return outcome;
}

std::optional<core::Input>
Decider::findWitness(Term condition, llvm::ArrayRef<core::Input> guesses) {
  if (condition == never)
    return std::nullopt;
  for (const core::Input &guess : guesses)
    if (holdsOn(terms, condition, guess))
      return guess;
  for (core::Filling filling : {core::Filling::Indices, core::Filling::Zero,
                                core::Filling::Distinct, core::Filling::Small})
    if (core::Input guess{.filling = filling}; holdsOn(terms, condition, guess))
      return guess;
  for (Precision precision : {Precision::Integers, Precision::Exact}) {
    Outcome outcome = ask({condition, precision});
    if (outcome.kind != Outcome::Possible)
      break;
    if (holdsOn(terms, condition, outcome.input))
      return outcome.input;
  }
  return std::nullopt;
}

Outcome::Kind Decider::askInOutline(Term violation, const Sides &sides) {
  std::vector<Term> shared = sides.shared(terms);
  // What only moves bits or combines conditions is cheap, and says much.
  auto isOpaque = [&](Term term) {
    Op op = terms.opOf(term);
    bool isCheap =
        op == Op::Move || op == Op::Input || op == Op::Unspecified ||
        (op >= Op::SExt && op <= Op::Select) ||
        (terms.widthOf(term) == 1 && (op == Op::And || op == Op::Xor));
    return !isCheap && llvm::binary_search(shared, term);
  };
  Query query{violation, Precision::Outline};
  query.isOpaque = isOpaque;
  return ask(query, 2).kind;
}

Finding Decider::search(Term violation, Replay replay) {
  Finding finding{Finding::TooCostly, "Z3 reached its resource limit"};
  for (Precision precision : {Precision::Integers, Precision::Exact}) {
    Outcome outcome =
        ask({violation, precision}, precision == Precision::Exact ? 4 : 1);
    if (outcome.kind == Outcome::Impossible)
      return {Finding::Holds};
    if (outcome.kind == Outcome::Undecided)
      break;
    if (replay(outcome.input))
      return {Finding::Refuted};
    finding = {Finding::Doubtful,
               "the solver saw a difference that no input confirmed"};
    if (outcome.isExact)
      break;
  }
  return finding;
}

Finding Decider::decide(Term violation, const Sides &givenSides,
                        Looseness looseness, Replay replay) {
  if (violation == never)
    return {Finding::Holds};
  size_t visits = 8 * terms.size() + 1024;
  Regrouper regroup(terms, looseness.generous, visits);
  regroup.dropsNeutralFloats = looseness.isTotal;
  auto holds = [](const Regrouper &by) {
    return Finding{Finding::Holds, nullptr, by.changedFloats};
  };
  Term regrouped = regroup(violation);
  if (regrouped == never)
    return holds(regroup);
  if (Regrouper cautious(terms, looseness.cautious, visits);
      regroup.changedFloats && cautious(violation) == never)
    return holds(cautious);

  // Regrouping integers may also take apart what the sides share, so it is kept
  // only for floats. Terms made from here on say nothing of their looseness.
  Sides sides = givenSides;
  if (regroup.changedFloats) {
    violation = regrouped;
    sides = sides.rewritten(std::ref(regroup));
  }
  Term whole = violation;
  if (auto cases = splitIntoCases(terms, violation, sides, allowance.visits))
    std::tie(violation, sides) = std::move(*cases);
  auto isStrict = [](Term) { return false; };
  Regrouper integers(terms, isStrict, visits);
  regrouped = integers(violation);
  Outcome::Kind outline =
      regrouped == never ? Outcome::Impossible : askInOutline(violation, sides);
  if (outline == Outcome::Possible && regrouped != violation)
    outline = askInOutline(regrouped, sides.rewritten(std::ref(integers)));
  if (outline == Outcome::Impossible)
    return holds(regroup);

  bool isSmaller = terms.cone(violation).size() < terms.cone(whole).size();
  Finding finding = search(isSmaller ? violation : whole, replay);
  return finding.kind == Finding::Holds ? holds(regroup) : finding;
}

} // namespace assay::smt
