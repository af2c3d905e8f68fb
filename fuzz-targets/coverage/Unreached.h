// What of each pass a campaign has never reached: its functions, and its
// rewrite patterns.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_UNREACHED_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_UNREACHED_H

#include "fuzz-targets/coverage/BlockCoverage.h"
#include "fuzz-targets/coverage/Roles.h"
#include "passes/runners/Runner.h"
#include "reports/records/Unreached.h"

namespace assay {

/// The patterns that the passes have tried and applied, in any process that is
/// forked after this was made.
class PatternCoverage {
public:
  /// Runs the passes of `testCase` to see. The first application of a pattern
  /// reaches new blocks, so other cases need no look.
  void watch(Runner &runner, const Case &testCase);

  void addTo(UnreachedByPass &byPass) const;

private:
  static constexpr unsigned maxPatterns = 1 << 13;
  /// By the pass and the pattern, with a space between them.
  NameTable<std::atomic<bool>, maxPatterns> isApplied;
};

class FunctionCoverage {
public:
  FunctionCoverage(const BlockCoverage &coverage, Roles &roles)
      : coverage(coverage), roles(roles) {}

  /// For each pass, the functions of the source files that it has run in, of
  /// which no pass has reached a block. It leaves out the passes that it does
  /// not get to in `seconds`; the next call gets further.
  UnreachedByPass unreached(double seconds);

private:
  struct Function {
    CodeAddress start;
    llvm::StringRef name;
    bool isFolder;
  };
  struct File {
    CodeAddress first = 0;
    /// Those that make a pass's decisions.
    std::vector<Function> functions;
  };
  const File &fileOf(CodeAddress function);

  const BlockCoverage &coverage;
  Roles &roles;
  /// By their last function.
  std::map<CodeAddress, File> files;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_UNREACHED_H
