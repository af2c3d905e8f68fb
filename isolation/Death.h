// The limits of a child process, and the ways in which it can end early.

#ifndef ASSAY_ISOLATION_DEATH_H
#define ASSAY_ISOLATION_DEATH_H

#include "isolation/Phase.h"

#include <string>
#include <vector>

namespace assay {

/// Time spent waiting for a free core is not counted, so that a loaded machine
/// gives the same verdicts.
struct Limits {
  /// For one stay in Phase::Pass.
  double passSeconds = 10;
  /// For one stay in any other timed phase.
  double otherSeconds = 120;
  /// Resident memory.
  uint64_t megabytes = 4096;
};

struct Death {
  /// `Killed` is a SIGKILL that no limit of ours has sent.
  enum class Cause { Signal, Killed, Exit, StackOverflow, Memory, Timeout };

  Cause cause = Cause::Signal;
  /// Such as "segmentation fault (SIGSEGV)".
  std::string description;
  Phase phase = Phase::Wait;
  /// The last name given to notePass().
  std::string pass;
  /// The end of what the process wrote to its standard output and error.
  std::string log;
  /// Code addresses, innermost first; after a stack overflow, those of the
  /// recursion in ascending order. Symbolizer turns them into names.
  std::vector<uintptr_t> frames;

  /// Equal for the deaths of one cause in one program's workers.
  std::string key() const;

  /// The description, and the lastWords() of the log.
  std::string summary() const;

  /// The summary, after the phase: "while reading the input: ...".
  std::string message() const;
};

/// The failed assertion or the fatal error that `log` reports, or "".
std::string lastWords(llvm::StringRef log);

} // namespace assay

#endif // ASSAY_ISOLATION_DEATH_H
