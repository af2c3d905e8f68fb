// The commands of mlir-assay. Each is a file with one function, and one entry
// in the table in Main.cpp.

#ifndef ASSAY_DRIVER_COMMANDS_H
#define ASSAY_DRIVER_COMMANDS_H

#include "driver/Arguments.h"

namespace assay {

enum ExitStatus {
  ExitClean = 0,
  ExitFinding = 1,
  /// A wrong call, or an `error` verdict.
  ExitError = 2,
  ExitNothingChecked = 3,
};

/// The names by which Options.td says who takes a flag. LLVM keeps the lowest
/// bit for itself.
enum CommandId : unsigned {
  ForCheck = 1 << 1,
  ForCompare = 1 << 2,
  ForRun = 1 << 3,
  ForGen = 1 << 4,
  ForFuzz = 1 << 5,
  ForReduce = 1 << 6,
  ForReplay = 1 << 7,
  ForReport = 1 << 8,
  ForMerge = 1 << 9,
  ForList = 1 << 10,
};

/// An error is printed, and ends the program with ExitError.
using CommandResult = llvm::Expected<ExitStatus>;

struct Command {
  llvm::StringLiteral name;
  CommandId id;
  CommandResult (*run)(const Arguments &);
  /// How many words that are no flags it takes, and whether it needs `-o`.
  unsigned minInputs, maxInputs;
  bool needsOutput;
  llvm::StringLiteral usage, summary;
  /// The arguments of one example a line.
  llvm::StringLiteral examples;
};

CommandResult checkCommand(const Arguments &arguments);
CommandResult compareCommand(const Arguments &arguments);
CommandResult runCommand(const Arguments &arguments);
CommandResult genCommand(const Arguments &arguments);
CommandResult fuzzCommand(const Arguments &arguments);
CommandResult reduceCommand(const Arguments &arguments);
CommandResult replayCommand(const Arguments &arguments);
CommandResult reportCommand(const Arguments &arguments);
CommandResult mergeCommand(const Arguments &arguments);
CommandResult listCommand(const Arguments &arguments);

} // namespace assay

#endif // ASSAY_DRIVER_COMMANDS_H
