// Finds the entry point of include/mlir-assay/Plugin.h in a user's plugins.

#ifndef ASSAY_PASSES_RUNNERS_EXTENSIONS_H
#define ASSAY_PASSES_RUNNERS_EXTENSIONS_H

#include "passes/runners/Toolchain.h"

namespace assay {

/// Runs `load` in a worker, since loading a library may end the process. Gives
/// what went wrong, or "".
std::string rehearseLoading(llvm::function_ref<llvm::Error()> load);

/// The extensions of the plugins that load into this process. Adds each whole
/// plugin to the pass and dialect plugins of `options`, as far as it is one.
llvm::Expected<std::vector<const plugin::Info *>>
loadExtensions(ToolchainOptions &options);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_EXTENSIONS_H
