// Prints a program so that a tool built on another MLIR version can read it.

#ifndef ASSAY_PASSES_VERSIONBRIDGE_H
#define ASSAY_PASSES_VERSIONBRIDGE_H

#include "mlir/IR/BuiltinOps.h"

#include <string>

namespace assay {

/// The generic form of `module`, without the properties that `version`, such as
/// "20.1.8", does not know. That may change its meaning, so what is judged must
/// be the tool's own print of this text.
std::string printForVersion(mlir::ModuleOp module, llvm::StringRef version);

} // namespace assay

#endif // ASSAY_PASSES_VERSIONBRIDGE_H
