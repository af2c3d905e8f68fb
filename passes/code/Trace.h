// Tells which of some blocks the passes reach on one case.
//
// It sets one-shot breakpoints in this process's own pages, and only while a
// pass runs. So it needs no instrumentation, and the cost is that of the blocks
// that it watches: a few microseconds for each that is reached.

#ifndef ASSAY_PASSES_CODE_TRACE_H
#define ASSAY_PASSES_CODE_TRACE_H

#include "passes/code/PassCode.h"
#include "passes/runners/Runner.h"

#include <array>
#include <csignal>

namespace assay {

/// It may lie in shared memory, and so outlive a pass that dies.
struct Trace {
  /// In the order in which they were first reached.
  llvm::ArrayRef<CodeAddress> reached() const { return {blocks.data(), count}; }
  void add(CodeAddress block) {
    if (count < blocks.size())
      blocks[count++] = block;
  }

  size_t count = 0;
  std::array<CodeAddress, 1 << 16> blocks;
  /// Set this to get the stack at each of the first blocks. It ends in a null.
  bool wantsStacks = false;
  std::array<std::array<void *, 48>, 64> stacks;
  /// Set this to leave out what only patterns reach that change nothing.
  bool skipsIdlePatterns = false;
  bool isInPass = false;
  /// The stack at which a tool has died. It ends in a null.
  std::array<void *, 129> toolFrames;
};

/// Runs the passes of `testCase`, in a worker. `watched` is ascending. It sees
/// nothing if they run elsewhere, or if the system allows no breakpoints. Those
/// among `withRoom`, from blocksWithRoom(), are seen much faster; but in no
/// order, and not if the passes die.
PassRun::Status tracePasses(Runner &runner, const Case &testCase,
                            llvm::ArrayRef<CodeAddress> watched, Trace &trace,
                            llvm::ArrayRef<CodeAddress> withRoom = {});

using TrapHandler = void (*)(int, siginfo_t *, void *);

/// Runs them with writable code, while `onTrap` takes SIGTRAP. `onPass` gets
/// the op of each pass, when that begins and when it has ended. `within` sees
/// the actions in between.
PassRun::Status
runTrapped(Runner &runner, const Case &testCase, TrapHandler onTrap,
           llvm::function_ref<void(mlir::Operation *, bool begins)> onPass,
           const ActionObserver &within = nullptr);

} // namespace assay

#endif // ASSAY_PASSES_CODE_TRACE_H
