// Judges one translated function against its target: on concrete inputs first,
// and then with the solver.

#ifndef ASSAY_ORACLES_REFINEMENT_PAIR_PAIRCHECK_H
#define ASSAY_ORACLES_REFINEMENT_PAIR_PAIRCHECK_H

#include "oracles/interpreter/Interpreter.h"
#include "oracles/refinement/pair/RefinementOptions.h"
#include "oracles/smt/Prover.h"
#include "oracles/translate/ModuleTranslator.h"

namespace assay {

/// What runs core programs. It is kept from one function to the next.
struct Executors {
  core::Interpreter source, target, spare;
  /// Made on first use.
  std::optional<smt::Prover> prover;
  /// Of the last pair: its witness, or else an input on which a run met a
  /// limit, if limits alone left the verdict open.
  std::optional<core::Input> telling;
  /// That witness makes an increment or an affine expression overflow.
  bool targetOverflows = false;
  /// The first undefined run of its source went beyond the end of a block.
  bool sourceOverruns = false;
  /// Its source was too large to interpret, and was given up at once.
  bool skippedSource = false;
  /// Sizes that would tell more than those that the interpreter could afford.
  /// The source is defined on them, as far as it ran.
  std::optional<core::Input> large;
};

/// `given`, if not null, is tried first.
Judgement checkPair(const core::Program &source, const core::Program &target,
                    const Interface &interface, const core::Input *given,
                    const RefinementOptions &options, Executors &executors);

/// Judges the pair on `input` alone, with `steps` for each program.
Judgement replayPair(const core::Program &source, const core::Program &target,
                     const Interface &interface, const core::Input &input,
                     uint64_t steps, const RefinementOptions &options,
                     Executors &executors);

/// Such as "division by zero in OP at a.mlir:3:8".
std::string describeStop(const core::Outcome &outcome);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_PAIR_PAIRCHECK_H
