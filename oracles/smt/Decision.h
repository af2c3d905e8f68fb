// Decides whether a target can differ from its source, given the condition
// under which it does, with the cheapest means first.

#ifndef ASSAY_ORACLES_SMT_DECISION_H
#define ASSAY_ORACLES_SMT_DECISION_H

#include "oracles/smt/Sides.h"
#include "oracles/smt/Solver.h"

namespace assay::smt {

/// What deciding may spend.
struct Allowance {
  /// In Z3's units. The total counts down.
  unsigned perQuery = 0;
  int64_t total = 0;
  /// Visits of nodes, in splitting into cases. Counts down.
  int64_t visits = 0;
};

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
  /// It Holds only if loose float sums and products may be regrouped.
  bool regroupsFloats = false;
};

/// Which float sums and products may be regrouped. A target's op that has no
/// flag may be part of a loose sum, or stand for a strict op that uses one, so
/// there are two guesses. Neither holds of an op that is strict in the source.
struct Looseness {
  llvm::function_ref<bool(Term)> generous, cautious;
  /// The user allows it of all, so a value equals its sum with zero.
  bool isTotal = false;
};

class Decider {
public:
  Decider(Terms &terms, Solver &solver, Allowance &allowance)
      : terms(terms), solver(solver), allowance(allowance) {}

  using Replay = llvm::function_ref<bool(const core::Input &)>;

  Finding decide(Term violation, const Sides &sides, Looseness looseness,
                 Replay replay);

  /// An input on which `condition` surely holds: one of `guesses`, or Z3's.
  std::optional<core::Input> findWitness(Term condition,
                                         llvm::ArrayRef<core::Input> guesses);

  /// Asks Z3, at the expense of the allowance. By default the query may take
  /// all that one query is allowed.
  Outcome ask(Query query, unsigned divisor = 1);

private:
  /// With what both sides share left opaque.
  Outcome::Kind askInOutline(Term violation, const Sides &sides);
  Finding search(Term violation, Replay replay);

  Terms &terms;
  Solver &solver;
  Allowance &allowance;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_DECISION_H
