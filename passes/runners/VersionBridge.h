// Exchanges programs with a tool that was built on another MLIR version.

#ifndef ASSAY_PASSES_RUNNERS_VERSIONBRIDGE_H
#define ASSAY_PASSES_RUNNERS_VERSIONBRIDGE_H

#include "mlir/IR/BuiltinOps.h"

#include <string>

namespace assay {

/// The generic form of `module`, without the properties that `version`, such as
/// "20.1.8", does not know. That may change its meaning, so what is judged must
/// be the tool's own print of this text.
std::string printForVersion(mlir::ModuleOp module, llvm::StringRef version,
                            mlir::OpPrintingFlags flags = {});

/// The generic form that a tool of `version` printed, as this MLIR spells it.
std::string updateFromVersion(llvm::StringRef text, llvm::StringRef version);

/// MLIR's parser silently drops a property that an op does not know. This names
/// one of the generic form `text` that matters, and that `module` lacks
/// although it was parsed from `text`; or gives "".
std::string findLostProperty(llvm::StringRef text, mlir::ModuleOp module);

/// Whether `version` is known, and of another major release than this MLIR.
bool isOtherVersion(llvm::StringRef version);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_VERSIONBRIDGE_H
