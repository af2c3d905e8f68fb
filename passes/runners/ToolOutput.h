// Reads the generic form that a user's tool has printed.

#ifndef ASSAY_PASSES_RUNNERS_TOOLOUTPUT_H
#define ASSAY_PASSES_RUNNERS_TOOLOUTPUT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"

namespace assay {

/// The module in the `output` of a tool of the MLIR `version`. An error is
/// version skew: this MLIR cannot read it, or would read something else.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
parseToolOutput(llvm::StringRef output, llvm::StringRef version,
                mlir::MLIRContext &context);

/// Whether this MLIR knows every op of `module`, and so has checked them all.
bool isFullyVerified(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_TOOLOUTPUT_H
