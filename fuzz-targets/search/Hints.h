// Reads from the comparisons that a pass makes on a program how that program
// would have to differ for the pass to go further.

#ifndef ASSAY_FUZZ_TARGETS_SEARCH_HINTS_H
#define ASSAY_FUZZ_TARGETS_SEARCH_HINTS_H

#include "fuzz-targets/coverage/Probe.h"
#include "fuzz-targets/coverage/Roles.h"
#include "generators/mutation/Hint.h"
#include "passes/code/Comparisons.h"

namespace assay {

class HintFinder {
public:
  HintFinder(const Probe &probe, const BlockCoverage &coverage, Roles &roles)
      : probe(probe), coverage(coverage), roles(roles) {}

  /// Runs the passes of `testCase`, while no probe's breakpoints are set. It
  /// was kept for a block of `function`. The better a hint, the more often it
  /// comes.
  std::vector<Hint> hintsFor(Runner &runner, const Case &testCase,
                             CodeAddress function);

  void forget() { timesHinted.clear(); }

private:
  std::vector<CompareSite> sitesToWatch(Runner &runner, const Case &testCase,
                                        CodeAddress own);
  bool isUndecided(const CompareSite &site) const;

  const Probe &probe;
  const BlockCoverage &coverage;
  Roles &roles;
  /// By the start of a function.
  llvm::DenseMap<CodeAddress, std::vector<CompareSite>> sites;
  /// For how many programs each comparison has given hints.
  llvm::DenseMap<CodeAddress, unsigned> timesHinted;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SEARCH_HINTS_H
