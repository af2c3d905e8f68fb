// Guesses which places of two loops hold the same values, from the turns of
// unrolled runs. Nothing rests on the guess.

#ifndef ASSAY_ORACLES_SMT_LOOPPLANNER_H
#define ASSAY_ORACLES_SMT_LOOPPLANNER_H

#include "oracles/smt/LoopCutter.h"

namespace assay::smt {

/// `inputs` tell apart the values whose terms differ. The marks of the
/// variables of `earlier` are kept.
LoopPlan planLoop(Symbols &symbols, const LoopRecord &source,
                  const LoopRecord &target, llvm::ArrayRef<core::Input> inputs,
                  const LoopPlan &earlier);

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_LOOPPLANNER_H
