// Settles one combination of sizes: runs both programs on it, and looks for an
// input on which they differ, with the cheapest means first.

#ifndef ASSAY_ORACLES_SMT_INQUIRY_H
#define ASSAY_ORACLES_SMT_INQUIRY_H

#include "oracles/smt/Comparison.h"
#include "oracles/smt/Executor.h"
#include "oracles/smt/Prover.h"
#include "oracles/smt/Solver.h"

#include <set>

namespace assay::smt {

/// What Z3 may spend, in its own units.
struct Allowance {
  unsigned perQuery = 0;
  /// Counts down.
  int64_t total = 0;
};

/// Asks `solver`, within the allowance and at its expense.
Outcome ask(Solver &solver, Allowance &allowance, Terms &terms, Query query);

/// An input on which `condition` surely holds: one of `guesses`, or Z3's.
std::optional<core::Input> findWitness(Solver &solver, Allowance &allowance,
                                       Terms &terms, Term condition,
                                       llvm::ArrayRef<core::Input> guesses);

struct Finding {
  enum Kind {
    /// The target refines the source, within the bounds.
    Holds,
    Refuted,
    /// The budget or the allowance did not suffice.
    TooCostly,
    /// There may be a difference, but none was confirmed.
    Doubtful,
  };
  Kind kind;
  const char *reason = nullptr;
};

class Inquiry {
public:
  Inquiry(const Question &question, Solver &solver, Budget &budget,
          Allowance &allowance);

  Finding settle(const Assignment &assignment);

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
  /// Whether `violation` can hold. It compares the terms of `sides`.
  Finding decide(Term violation, const Comparison &sides);
  /// The same, for a proof alone, with what both sides share left opaque.
  bool isImpossibleInOutline(Term violation, llvm::ArrayRef<Term> ofSource,
                             llvm::ArrayRef<Term> ofTarget);
  Finding search(Term violation);
  bool replays(core::Input input);
  /// False if the target turns out never to end where the source does.
  bool noteBounds(const Run &source, const Run &target,
                  const Comparison &comparison);

  const Question &question;
  Solver &solver;
  Budget &budget;
  Allowance &allowance;
  Symbols symbols;
  Executor sourceExecutor, targetExecutor;
  const Assignment *assignment = nullptr;
  std::vector<Term> steering;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_INQUIRY_H
