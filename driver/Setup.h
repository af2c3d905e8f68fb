// Turns the flags that several commands share into the objects they describe.

#ifndef ASSAY_DRIVER_SETUP_H
#define ASSAY_DRIVER_SETUP_H

#include "driver/Commands.h"
#include "oracles/judge/IsolatedJudge.h"
#include "reducer/replay/Baseline.h"
#include "reports/records/Results.h"

namespace assay {

class KnownBugs;

/// `limits` are the defaults of the command.
llvm::Expected<std::unique_ptr<Toolchain>>
loadToolchain(const Arguments &arguments, Limits limits = {});

JudgeOptions judgeOptionsOf(const Arguments &arguments);

/// What a command needs to run and judge cases.
struct Bench {
  static llvm::Expected<std::unique_ptr<Bench>>
  create(const Arguments &arguments, JudgeOptions options, Limits limits);
  static llvm::Expected<std::unique_ptr<Bench>>
  create(const Arguments &arguments) {
    return create(arguments, judgeOptionsOf(arguments), {});
  }

  Bench(std::unique_ptr<Toolchain> loaded, JudgeOptions options)
      : toolchain(std::move(loaded)), judge(*toolchain, std::move(options)),
        isolated(judge) {}

  /// What `-p` or `--schedule` names, once it is known to be well formed.
  llvm::Expected<PassChoice> choosePasses(const Arguments &arguments);

  std::unique_ptr<Toolchain> toolchain;
  Judge judge;
  IsolatedJudge isolated;
  /// Set with `--baseline`.
  std::unique_ptr<Baseline> baseline;
};

/// What the folders on the command line hold. Names the entries that it skips.
llvm::Expected<Results> readResults(const Arguments &arguments);

/// ExitError if entries were skipped, which it then counts on standard error.
ExitStatus statusAfterReading(const Results &results);

/// The .mlir and .mlirbc files below `folder`, sorted.
llvm::Expected<std::vector<std::string>>
mlirFilesBelow(const std::string &folder);

void warnOfDamage(llvm::ArrayRef<std::string> problems);

/// Reads what `--known` names into `known`.
llvm::Error readKnownBugs(const Arguments &arguments, KnownBugs &known);

} // namespace assay

#endif // ASSAY_DRIVER_SETUP_H
