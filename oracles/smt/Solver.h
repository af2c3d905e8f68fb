// Asks Z3 whether a term can be true. This is the edge at which its exceptions
// are caught.

#ifndef ASSAY_ORACLES_SMT_SOLVER_H
#define ASSAY_ORACLES_SMT_SOLVER_H

#include "oracles/smt/Terms.h"

namespace z3 {
class context; // NOLINT(readability-identifier-naming)
} // namespace z3

namespace assay::smt {

enum class Precision {
  /// Products, quotients, float ops and field ops are uninterpreted.
  Outline,
  /// Float ops that round, and field products, are uninterpreted.
  Integers,
  /// Only library functions, fused ops and the like are uninterpreted.
  Exact,
};

/// Whether `node` is an integer op that is uninterpreted at `precision`.
bool isAbstract(const Terms &terms, const Node &node, Precision precision);

struct Query {
  Term formula;
  Precision precision = Precision::Integers;
  /// Z3's measure of work, which does not depend on the machine's load.
  unsigned resourceLimit = 0;
  /// If given, the terms that stand for any value, whatever they are made of.
  llvm::function_ref<bool(Term)> isOpaque = nullptr;
};

struct Outcome {
  enum Kind { Impossible, Possible, Undecided };
  Kind kind = Undecided;
  /// Nothing was uninterpreted, so more precision would change nothing.
  bool isExact = false;
  /// For Possible: an input on which the formula, as encoded, holds.
  core::Input input;
  /// The values there of the free variables.
  std::vector<std::pair<Term, llvm::APInt>> choices;
  /// How much of the resource limit it took.
  unsigned work = 0;
};

class Solver {
public:
  Solver();
  ~Solver();

  Outcome check(Terms &terms, const Query &query);
  /// Drops the context, so that earlier queries cannot sway later ones.
  void renew();

  /// How many queries have reached Z3.
  unsigned calls = 0;

private:
  Outcome ask(Terms &terms, const Query &query, std::vector<Term> cone);

  std::unique_ptr<z3::context> context;
  /// Of the present context, which never gives memory back.
  uint64_t workDone = 0;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_SOLVER_H
