// Tells which values a pass compares on one case. Its `cmp` instructions get
// breakpoints, so it needs no instrumentation.

#ifndef ASSAY_PASSES_CODE_COMPARISONS_H
#define ASSAY_PASSES_CODE_COMPARISONS_H

#include "passes/code/PassCode.h"
#include "passes/runners/Runner.h"

namespace assay {

struct CompareSite {
  /// `offset`, plus the registers that are named, or what lies there.
  struct Operand {
    /// Numbers of `gregset_t`, or negative.
    int8_t base = -1, index = -1;
    uint8_t scale = 1;
    bool isInMemory = false;
    int64_t offset = 0;

    bool isFixed() const { return base < 0 && index < 0 && !isInMemory; }
  };

  CodeAddress address = 0;
  /// Where the conditional branch that follows it goes, or zeros.
  std::array<CodeAddress, 2> successors = {};
  unsigned bytes = 8;
  Operand left, right;
};

/// Those of the function that starts at `function` in this process, ascending.
std::vector<CompareSite> comparisonsIn(CodeAddress function);

struct Comparison {
  const CompareSite *site;
  uint64_t left, right;
};

/// Runs the passes of `testCase`, and gives the first few comparisons of
/// unequal values at each of `sites`, which are ascending. `onStart` sees the
/// module that the passes work on, before they do.
std::vector<Comparison>
traceComparisons(Runner &runner, const Case &testCase,
                 llvm::ArrayRef<CompareSite> sites,
                 llvm::function_ref<void(mlir::Operation *)> onStart);

} // namespace assay

#endif // ASSAY_PASSES_CODE_COMPARISONS_H
