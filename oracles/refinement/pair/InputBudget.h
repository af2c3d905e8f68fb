// How much work the inputs of one function may cost.

#ifndef ASSAY_ORACLES_REFINEMENT_PAIR_INPUTBUDGET_H
#define ASSAY_ORACLES_REFINEMENT_PAIR_INPUTBUDGET_H

#include <cstdint>

namespace assay {

/// All in steps of the interpreter, which count instructions and bytes moved.
struct InputBudget {
  /// Defined inputs before the solver is asked, and in all without a proof.
  unsigned inputsFirst, inputsInAll;
  /// Runs of the source, and repairs of one proposal.
  unsigned runs, repairs;
  /// The step limit of one run: at first, at least, and as a last resort.
  uint64_t firstSteps, leastSteps, lastSteps;
  /// For all runs: until a few inputs are defined, until `inputsFirst` are, and
  /// after that.
  uint64_t greatestTotal, usualTotal, laterTotal;
  uint64_t bytes;
  int64_t maxSize;
  /// For all dry runs.
  int64_t fittingSteps;
  /// For the inputs with one large size or integer, where there is no proof.
  uint64_t stretchSteps;
  /// How many runs that meet the step limit are searched for an endless loop.
  unsigned endlessTries;
  /// Runs of callers that are not plain, and their steps.
  unsigned scenarioRuns;
  uint64_t scenarioSteps;

  uint64_t totalAfter(unsigned definedInputs) const {
    constexpr unsigned few = 6;
    return definedInputs < few           ? greatestTotal
           : definedInputs < inputsFirst ? usualTotal
                                         : laterTotal;
  }
};

inline constexpr InputBudget campaignBudget{.inputsFirst = 8,
                                            .inputsInAll = 9,
                                            .runs = 40,
                                            .repairs = 10,
                                            .firstSteps = 1'000'000,
                                            .leastSteps = 10'000,
                                            .lastSteps = 0,
                                            .greatestTotal = 3'000'000,
                                            .usualTotal = 1'000'000,
                                            .laterTotal = 10'000,
                                            .bytes = 1 << 24,
                                            .maxSize = 13,
                                            .fittingSteps = 100'000,
                                            .stretchSteps = 0,
                                            .endlessTries = 1,
                                            .scenarioRuns = 6,
                                            .scenarioSteps = 50'000};
/// Many an edit makes a loop endless, which then takes all the steps it may.
inline constexpr InputBudget briefBudget = [] {
  constexpr unsigned share = 24;
  InputBudget budget = campaignBudget;
  budget.firstSteps /= share;
  budget.greatestTotal /= share;
  budget.usualTotal /= share;
  return budget;
}();
inline constexpr InputBudget thoroughBudget{.inputsFirst = 32,
                                            .inputsInAll = 400,
                                            .runs = 3'000,
                                            .repairs = 80,
                                            .firstSteps = 20'000'000,
                                            .leastSteps = 200'000,
                                            .lastSteps = 800'000'000,
                                            .greatestTotal = 200'000'000,
                                            .usualTotal = 15'000'000,
                                            .laterTotal = 15'000'000,
                                            .bytes = 1 << 29,
                                            .maxSize = 130,
                                            .fittingSteps = 20'000'000,
                                            .stretchSteps = 8'000'000,
                                            .endlessTries = 8,
                                            .scenarioRuns = 2'000,
                                            .scenarioSteps = 10'000'000};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_PAIR_INPUTBUDGET_H
