// Decides refinement where the source makes choices: the target is wrong only
// if, on some input and for some choices of its own, no choice of the source
// gives its result. Guesses for the source's choices and counterexamples to
// them take turns, so that no query has a quantifier.

#ifndef ASSAY_ORACLES_SMT_CHOICES_H
#define ASSAY_ORACLES_SMT_CHOICES_H

#include "oracles/smt/Decision.h"

#include <map>

namespace assay::smt {

class ChoiceSearch {
public:
  /// The source's choices are the free rows below `firstTargetRow`.
  ChoiceSearch(Terms &terms, Decider &decider, Term violation,
               const Sides &sides, uint64_t firstTargetRow);

  /// `violation`, where the source chooses as the target does, in order.
  Term imitated();
  Sides imitatedSides();

  /// Holds, Refuted or TooCostly, within `rounds` counterexamples.
  Finding::Kind search(unsigned rounds);

  /// After Refuted: the input, and a term's value with the target's choices.
  core::Input input;
  llvm::APInt valueOf(Term term);

private:
  using Values = std::map<Term, Term>;

  llvm::SmallVector<Term> with(llvm::ArrayRef<Term> roots, const Values &values,
                               bool fixesInput);
  Values generalize(const Outcome &answer);

  Terms &terms;
  Decider &decider;
  Term violation;
  const Sides &sides;
  std::vector<Term> sourceChoices, targetChoices;
  Values imitation, targetValues;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_CHOICES_H
