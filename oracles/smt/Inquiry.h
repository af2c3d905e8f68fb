// Settles one combination of sizes: runs both programs on it, under the
// readings of unspecified values that matter, and keeps what the result rests
// on.

#ifndef ASSAY_ORACLES_SMT_INQUIRY_H
#define ASSAY_ORACLES_SMT_INQUIRY_H

#include "oracles/smt/Comparison.h"
#include "oracles/smt/Decision.h"
#include "oracles/smt/Executor.h"
#include "oracles/smt/Prover.h"

#include <set>

namespace assay::smt {

class ChoiceSearch;

class Inquiry {
public:
  Inquiry(const Question &question, Solver &solver, Budget &budget,
          Allowance &allowance);

  Finding settle(const Assignment &assignment);

  /// The same for all trip counts at once, by induction. It never refutes.
  bool provesByInduction();

  /// In order, the scalars that had better be fixed, after a failure.
  llvm::SmallVector<unsigned> scalarsToFix();

  Terms terms;
  /// Whether a combination that Holds had an input on which both programs end
  /// within the bounds. It is looked for as long as this is false.
  bool hasWitness = false;
  /// Whether a loop or a recursion was, or may have been, cut short.
  bool wasUnrolled = false;
  /// Whether a combination failed that has a loop which depends on the input.
  bool metLoop = false;
  /// Whether a run failed for a size that fixing scalars would settle.
  bool metUnknownSize = false;
  /// The other limits that may have been met.
  std::set<std::string> limits;
  std::set<std::string> assumptions;

private:
  Run execute(Executor &executor, Reading reading);
  Finding judge(const Run &source, const Run &target, Comparison &comparison);
  Finding decide(Term violation, const Sides &sides);
  bool replays(core::Input input);
  /// Judges with free variables for the choices of both programs.
  Finding judgeChoices();
  void refute(ChoiceSearch &search, const Run &target);
  /// False if the target turns out never to end where the source does.
  bool noteBounds(const Run &source, const Run &target,
                  const Comparison &comparison);

  const Question &question;
  Budget &budget;
  Decider decider;
  Induction induction{.row = terms.newRow()};
  Symbols symbols;
  Executor sourceExecutor, targetExecutor;
  const Assignment *assignment = nullptr;
  std::vector<Term> steering;
  bool choicesAreTooCostly = false;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_INQUIRY_H
