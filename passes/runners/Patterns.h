// The rewrite patterns that passes try, by their names.

#ifndef ASSAY_PASSES_RUNNERS_PATTERNS_H
#define ASSAY_PASSES_RUNNERS_PATTERNS_H

#include "passes/runners/Runner.h"

#include <map>
#include <set>

namespace assay {

struct PatternAttempt {
  /// Its class, without namespaces. It is empty for a function that serves as
  /// one.
  std::string pattern;
  /// The name of the op that it is tried on.
  std::string root;
};

/// All that the passes of `testCase` make, in order.
std::vector<PatternAttempt> patternAttempts(Runner &runner,
                                            const Case &testCase);

/// Performs the `attempt` of a pattern. A dialect conversion puts off some
/// changes, which this does not see.
bool attemptChangesIR(llvm::function_ref<void()> perform,
                      const mlir::tracing::Action &attempt);

struct PatternUse {
  std::set<std::string> tried, applied;
};

/// Runs the passes of `testCase`, and gives the use of each. A pattern that a
/// pass `hasApplied` before is left out. Nothing is seen of a tool's.
std::map<std::string, PatternUse> watchPatterns(
    Runner &runner, const Case &testCase,
    llvm::function_ref<bool(llvm::StringRef pass, llvm::StringRef pattern)>
        hasApplied = nullptr);

/// The canonicalization patterns of the ops that have one of `names`.
std::vector<std::string>
canonicalizationsOf(mlir::MLIRContext &context,
                    llvm::ArrayRef<llvm::StringRef> names);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_PATTERNS_H
