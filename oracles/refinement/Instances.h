// Judges a function that has a parameter which no input can set, such as vscale
// or the rank of an argument, once for each of a few values.

#ifndef ASSAY_ORACLES_REFINEMENT_INSTANCES_H
#define ASSAY_ORACLES_REFINEMENT_INSTANCES_H

#include "oracles/verdict/Verdict.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace assay {

/// The first miscompilation, or else the weakest verdict, which is at best
/// `bounded`. A value for which the source is never defined, or which the given
/// arguments do not fit, is left out.
Judgement judgeInstances(llvm::StringRef parameter,
                         llvm::ArrayRef<unsigned> values,
                         llvm::function_ref<Judgement(unsigned)> judge);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_INSTANCES_H
