// The shell commands that show a finding with stock tools.

#ifndef ASSAY_REPORTS_REPRODUCERS_REPRODUCTION_H
#define ASSAY_REPORTS_REPRODUCERS_REPRODUCTION_H

#include "reports/records/Finding.h"

namespace assay {

/// The command that runs the finding's passes on `file`, with a stock tool.
std::string passCommand(const Finding &finding, llvm::StringRef file);

/// The command that judges the finding again, with the flags that it needs.
std::string checkCommandLine(const Finding &finding, llvm::StringRef file);

/// A script that runs main.mlir natively, without the passes and with them.
std::string nativeCommands(const Finding &finding);

} // namespace assay

#endif // ASSAY_REPORTS_REPRODUCERS_REPRODUCTION_H
