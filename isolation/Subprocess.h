// Runs another program under time and memory limits, leaving no process behind.

#ifndef ASSAY_ISOLATION_SUBPROCESS_H
#define ASSAY_ISOLATION_SUBPROCESS_H

#include "isolation/Death.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <string>

namespace assay {

struct ProgramRun {
  /// The exit status; 127 if the program could not be started.
  int status = 0;
  std::string output, errors;
  /// Set if a signal or a limit ended it. It has a cause and a description.
  std::optional<Death> death;
};

/// Runs `command`, whose first word is a path, on `input`. The program may go
/// Limits::passSeconds without writing to its standard output. It inherits the
/// environment, but for the NAME=VALUE entries of `environment`.
ProgramRun runProgram(llvm::ArrayRef<std::string> command,
                      llvm::StringRef input, const Limits &limits,
                      llvm::ArrayRef<std::string> environment = {});

} // namespace assay

#endif // ASSAY_ISOLATION_SUBPROCESS_H
