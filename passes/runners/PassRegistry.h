// The passes that a toolchain registers, with their options. MLIR has no call
// that gives them, so they are read from the text that it prints.

#ifndef ASSAY_PASSES_RUNNERS_PASSREGISTRY_H
#define ASSAY_PASSES_RUNNERS_PASSREGISTRY_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace assay {

struct ToolchainOptions;

struct RegisteredOption {
  std::string name;
  /// "bool", "enum", or MLIR's word, such as "uint". A list looks like one of
  /// its elements.
  std::string type;
  /// All that it can be, if it is a bool or an enum.
  std::vector<std::string> values;
};

struct RegisteredPass {
  std::string name, description;
  std::vector<RegisteredOption> options;
};

/// Reads what `--list-passes` or `--help` prints. The passes come by name.
std::vector<RegisteredPass> parsePassRegistry(llvm::StringRef text);

/// The passes of the tool, or else those that this process has registered.
std::vector<RegisteredPass> readPassRegistry(const ToolchainOptions &options);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_PASSREGISTRY_H
