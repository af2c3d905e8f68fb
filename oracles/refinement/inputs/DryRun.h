// Follows a program's integer arithmetic alone, to see which checks of sizes
// and indices an input fails. It is a guess: memory is ignored, a loop runs at
// most once, and a failed check ends nothing.

#ifndef ASSAY_ORACLES_REFINEMENT_INPUTS_DRYRUN_H
#define ASSAY_ORACLES_REFINEMENT_INPUTS_DRYRUN_H

#include "oracles/ir/Input.h"
#include "oracles/ir/Program.h"

namespace assay {

struct FailedCheck {
  const core::Instruction *instruction;
  /// The two sides of its comparison.
  int64_t left, right;
  /// Bit `i % 64` is set if they depend on slot `i`.
  uint64_t slots;
};

/// The failed checks, in order. Each instruction takes one from `stepsLeft`.
llvm::SmallVector<FailedCheck> dryRun(const core::Program &program,
                                      llvm::ArrayRef<core::InputSlot> slots,
                                      const core::Input &input,
                                      int64_t &stepsLeft);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_INPUTS_DRYRUN_H
