// Runs another program under time and memory limits, leaving no process behind.

#ifndef ASSAY_ISOLATION_SUBPROCESS_H
#define ASSAY_ISOLATION_SUBPROCESS_H

#include "isolation/Death.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <functional>
#include <optional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace assay {

struct ProgramRun {
  /// The exit status; 127 if the program could not be started.
  int status = 0;
  std::string output, errors;
  /// Set if a signal or a limit ended it. It has a cause and a description.
  std::optional<Death> death;
};

struct ProgramOptions {
  /// NAME=VALUE entries that it gets beside the inherited ones. A NAME alone
  /// removes one.
  std::vector<std::string> environment;
  /// What separates the parts of its input, and its answers to them. Each part
  /// then has the time limit to itself.
  llvm::StringRef separator;
  /// End it once interrupted() is set.
  bool endsOnInterrupt = false;
};

/// Starts `command` in a process group of its own, with `streams` as its
/// descriptors from 0 on. It ends with this process. Negative on failure.
pid_t startProgram(llvm::ArrayRef<std::string> command,
                   llvm::ArrayRef<int> streams,
                   llvm::ArrayRef<std::string> environment);

/// Runs `command`, whose first word is a path, on `input`. Limits::passSeconds
/// and Limits::megabytes hold for it and the processes below it, together.
ProgramRun runProgram(llvm::ArrayRef<std::string> command,
                      llvm::StringRef input, const Limits &limits,
                      const ProgramOptions &options = {});

/// A process that leads a group.
struct Child {
  /// Negative if it could not be started.
  pid_t id = -1;
  /// Waits for a moment, and says whether it has ended. Its id stays taken.
  std::function<bool()> awaitEnd;
  /// Gives its wait status, once it has ended or was killed.
  std::function<int()> collect;
};

/// As runProgram(), for the process that `start` makes with standard streams.
ProgramRun runChild(llvm::function_ref<Child(llvm::ArrayRef<int>)> start,
                    llvm::StringRef input, const Limits &limits,
                    const ProgramOptions &options);

} // namespace assay

#endif // ASSAY_ISOLATION_SUBPROCESS_H
