// Runs passes in this process. Text stays off the path of a case.

#ifndef ASSAY_PASSES_RUNNERS_LOCALRUNNER_H
#define ASSAY_PASSES_RUNNERS_LOCALRUNNER_H

#include "passes/runners/Toolchain.h"

namespace assay {

std::unique_ptr<Runner> makeLocalRunner(const Toolchain &toolchain,
                                        mlir::MLIRContext &context);

/// Runs `pipeline` on `program` itself, as a copy would have its use lists in
/// another order. `runner` must be from makeLocalRunner(). Unless
/// `withNewPasses`, the pass objects may have run before.
PassRun runInPlace(Runner &runner, mlir::OwningOpRef<mlir::ModuleOp> program,
                   llvm::StringRef pipeline, bool withNewPasses);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_LOCALRUNNER_H
