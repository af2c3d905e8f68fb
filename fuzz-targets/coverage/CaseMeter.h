// Counts the blocks that passes reach on a user's files.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_CASEMETER_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_CASEMETER_H

#include "fuzz-targets/coverage/Probe.h"
#include "oracles/judge/Judge.h"

namespace assay {

class CaseMeter {
public:
  explicit CaseMeter(Judge &judge)
      : judge(judge), coverage(judge.toolchain()), probe(coverage) {}

  /// Runs the passes of each case in a process of their own, so that neither
  /// blame nor a lowering counts. What they reach before they crash does.
  void measure(llvm::ArrayRef<CaseText> texts);

  BlockCounts counts() const { return coverage.counts(); }

private:
  Judge &judge;
  BlockCoverage coverage;
  Probe probe;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_CASEMETER_H
