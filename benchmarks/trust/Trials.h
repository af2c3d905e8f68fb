// The trials of assay-trust. Each tests the oracles on one generated case, and
// runs in a worker.

#ifndef ASSAY_BENCHMARKS_TRUST_TRIALS_H
#define ASSAY_BENCHMARKS_TRUST_TRIALS_H

#include "oracles/judge/Judge.h"

namespace assay {

struct Trial {
  enum Kind {
    /// The case does not count.
    Skipped,
    /// It counts, and tests nothing.
    Silent,
    Passed,
    /// A shortcoming of which a few are allowed.
    Missed,
    Failed,
  };
  Kind kind = Skipped;
  /// Trials are counted by this.
  std::string outcome;
  /// Unless it is empty, it is shown, and the programs are saved.
  std::string detail;
  std::string source, target;
};

/// Whether the interpreter and native execution agree on the case's program.
Trial tryProgram(Judge &judge, const Case &testCase, uint64_t seed);

/// The same for the output of its passes.
Trial tryOutput(Judge &judge, const Case &testCase, uint64_t seed);

/// Makes one change to the correct output of its passes. Where native execution
/// shows a difference, the verdict must be `miscompile`.
Trial tryMutant(Judge &judge, const Case &testCase, uint64_t seed);

/// Changes a bound, step, offset, map or carried value of an output that the
/// polyhedral prover or an induction proves. If that prover, on its own, proves
/// the mutant too, no run at large sizes may show a difference.
Trial tryProof(Judge &judge, const Case &testCase, uint64_t seed);

} // namespace assay

#endif // ASSAY_BENCHMARKS_TRUST_TRIALS_H
