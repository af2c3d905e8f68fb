// Merges two values into one that only a run can tell.

#ifndef ASSAY_GENERATORS_BUILDER_ALTERNATIVES_H
#define ASSAY_GENERATORS_BUILDER_ALTERNATIVES_H

#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// One of two values of a type. `flowPercent` times in a hundred it comes
/// through control flow, as a block argument or a result of `scf.if`, and else
/// through a select.
mlir::Value chooseAtRunTime(ProgramBuilder &b, mlir::Value first,
                            mlir::Value second, unsigned flowPercent);

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_ALTERNATIVES_H
