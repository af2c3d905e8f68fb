// Runs passes in a user's `*-opt` program.
//
// A tool on another MLIR version may read a program differently. So the source
// that is judged is the tool's own print of it, and whatever one side cannot
// read of the other's text is version skew, and never a finding.

#ifndef ASSAY_PASSES_RUNNERS_TOOLRUNNER_H
#define ASSAY_PASSES_RUNNERS_TOOLRUNNER_H

#include "passes/runners/Toolchain.h"

namespace assay {

std::unique_ptr<Runner> makeToolRunner(const Toolchain &toolchain,
                                       mlir::MLIRContext &context);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_TOOLRUNNER_H
