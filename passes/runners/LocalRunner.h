// Runs passes in this process. Text stays off the path of a case.

#ifndef ASSAY_PASSES_RUNNERS_LOCALRUNNER_H
#define ASSAY_PASSES_RUNNERS_LOCALRUNNER_H

#include "passes/runners/Toolchain.h"

namespace assay {

std::unique_ptr<Runner> makeLocalRunner(const Toolchain &toolchain,
                                        mlir::MLIRContext &context);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_LOCALRUNNER_H
