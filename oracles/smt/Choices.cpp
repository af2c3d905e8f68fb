#include "oracles/smt/Choices.h"

#include "oracles/ir/Evaluate.h"
#include "oracles/smt/Valuation.h"

namespace assay::smt {

ChoiceSearch::ChoiceSearch(Terms &terms, Decider &decider, Term violation,
                           const Sides &sides, uint64_t firstTargetRow)
    : terms(terms), decider(decider), violation(violation), sides(sides) {
  for (Term term : terms.cone(violation))
    if (Node node = terms.node(term); node.op == Op::Unspecified)
      (node.imm < firstTargetRow ? sourceChoices : targetChoices)
          .push_back(term);
  std::map<unsigned, std::vector<Term>> unused;
  for (Term choice : llvm::reverse(targetChoices))
    unused[terms.widthOf(choice)].push_back(choice);
  for (Term choice : sourceChoices) {
    std::vector<Term> &alike = unused[terms.widthOf(choice)];
    imitation[choice] =
        alike.empty() ? terms.zero(terms.widthOf(choice)) : alike.back();
    // The last stands for all that the target has merged.
    if (alike.size() > 1)
      alike.pop_back();
  }
}

llvm::SmallVector<Term> ChoiceSearch::with(llvm::ArrayRef<Term> roots,
                                           const Values &values,
                                           bool fixesInput) {
  return substitute(
      terms, roots, [&](Term term, const Node &node) -> std::optional<Term> {
        if (auto value = values.find(term); value != values.end())
          return value->second;
        if (node.op == Op::Input && fixesInput && terms.isConstant(node.a))
          return terms.constant(
              input.element(terms.slots[node.imm], node.imm,
                            terms.valueOf(node.a).getLimitedValue()));
        return std::nullopt;
      });
}

Term ChoiceSearch::imitated() { return with(violation, imitation, false)[0]; }

Sides ChoiceSearch::imitatedSides() {
  llvm::SmallVector<Term> source = with(sides.source, imitation, false);
  return {{source.begin(), source.end()}, sides.target};
}

llvm::APInt ChoiceSearch::valueOf(Term term) {
  return valueOn(terms, with(term, targetValues, true)[0], input);
}

/// The source's choices in `answer`, each as a term of the target that has its
/// value. That often answers a whole family of counterexamples.
ChoiceSearch::Values ChoiceSearch::generalize(const Outcome &answer) {
  std::vector<Term> nodes = terms.cone(sides.target);
  llvm::SmallVector<Term> constants = with(nodes, targetValues, true);
  Values values;
  for (Term choice : sourceChoices)
    values[choice] = terms.zero(terms.widthOf(choice));
  for (const auto &[choice, bits] : answer.choices) {
    Term value = values[choice] = terms.constant(bits);
    for (auto [node, constant] : llvm::zip(nodes, constants))
      if (constant == value)
        values[choice] = node;
  }
  return values;
}

Finding::Kind ChoiceSearch::search(unsigned rounds) {
  constexpr unsigned share = 16, randomTries = 3;
  Term open = imitated();
  for (unsigned round = 0; round < rounds; ++round) {
    Outcome candidate = decider.ask({open}, share);
    if (candidate.kind != Outcome::Possible)
      return candidate.kind == Outcome::Impossible ? Finding::Holds
                                                   : Finding::TooCostly;
    input = std::move(candidate.input);
    // Z3 keeps to values such as zero, which the source can mostly give too.
    for (unsigned tries = 0; tries <= (targetChoices.empty() ? 0 : randomTries);
         ++tries) {
      for (Term choice : targetChoices)
        targetValues[choice] = terms.constant(core::randomBits(
            terms.widthOf(choice),
            (uint64_t{choice.id} << 16) + uint64_t{round} * 16 + tries));
      if (tries == 0)
        for (const auto &[choice, bits] : candidate.choices)
          targetValues[choice] = terms.constant(bits);
      Term fixed = with(violation, targetValues, true)[0];
      Outcome answer = decider.ask({terms.invert(fixed)}, share);
      if (answer.kind == Outcome::Impossible)
        return Finding::Refuted;
      if (answer.kind == Outcome::Undecided)
        return Finding::TooCostly;
      if (tries == 0)
        open = terms.both(open, with(violation, generalize(answer), false)[0]);
    }
  }
  return Finding::TooCostly;
}

} // namespace assay::smt
