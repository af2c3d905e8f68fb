// The part of the shell's syntax that RUN lines use. Nothing here runs
// anything.

#ifndef ASSAY_PASSES_PIPELINE_SHELLWORDS_H
#define ASSAY_PASSES_PIPELINE_SHELLWORDS_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace assay {

struct ShellCommand {
  std::vector<std::string> words;
  /// The files after `<` and after `>`, if any.
  std::string input, output;
};

/// Commands joined by `|`.
using ShellPipe = std::vector<ShellCommand>;

/// The pipes between the `&&`, `||` and `;` of `line`.
llvm::Expected<std::vector<ShellPipe>> parseShellLine(llvm::StringRef line);

} // namespace assay

#endif // ASSAY_PASSES_PIPELINE_SHELLWORDS_H
