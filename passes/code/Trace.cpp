#include "passes/code/Trace.h"

#include "passes/code/BlockSweep.h"
#include "passes/code/Detours.h"
#include "passes/runners/Patterns.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/Support/SaveAndRestore.h"

#include <execinfo.h>
#include <sys/mman.h>
#include <ucontext.h>

using namespace assay;

namespace {
struct Traps {
  /// Sets or clears those that have not been reached.
  void set(bool areArmed) const {
    for (size_t index = 0; index < watched.size(); ++index)
      if (!isReached[index])
        *code.memoryOf(watched[index]) =
            areArmed ? breakpointByte : originals[index];
  }

  size_t indexOf(CodeAddress block) const {
    return std::ranges::lower_bound(watched, block) - watched.begin();
  }

  /// Takes all but the first `count` blocks out of the trace, and watches them
  /// again.
  void forgetAfter(size_t count) {
    while (trace.count > count) {
      CodeAddress block = trace.blocks[--trace.count];
      isReached[indexOf(block)] = false;
      *code.memoryOf(block) = breakpointByte;
    }
  }

  const PassCode &code;
  llvm::ArrayRef<CodeAddress> watched;
  Trace &trace;
  std::vector<uint8_t> originals, isReached;
};
} // namespace

// A signal handler takes no context.
static Traps *activeTraps = nullptr;

static void onBreakpoint(int number, siginfo_t *, void *context) {
#ifdef __x86_64__
  greg_t &next = static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP];
  Traps &traps = *activeTraps;
  std::optional<CodeAddress> address = traps.code.addressOf(next - 1);
  size_t index = traps.indexOf(address.value_or(0));
  if (index < traps.watched.size() && traps.watched[index] == address &&
      !traps.isReached[index]) {
    --next;
    traps.isReached[index] = true;
    *traps.code.memoryOf(*address) = traps.originals[index];
    Trace &trace = traps.trace;
    if (trace.wantsStacks && trace.count < trace.stacks.size()) {
      auto &stack = trace.stacks[trace.count];
      stack[backtrace(stack.data(), stack.size() - 1)] = nullptr;
    }
    trace.add(*address);
    return;
  }
#endif
  // The trap is the pass's own.
  std::signal(number, SIG_DFL);
  raise(number);
}

static bool makeWritable(const PassCode &code) {
  static const bool isWritable =
      !findBlocks({0xC3}, /*withEntries=*/true).empty() &&
      llvm::all_of(code.libraries, [](const CodeLibrary &library) {
        return mprotect(library.pages.data(), library.pages.size(),
                        PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
      });
  return isWritable;
}

PassRun::Status
assay::runTrapped(Runner &runner, const Case &testCase, TrapHandler onTrap,
                  llvm::function_ref<void(mlir::Operation *, bool)> onPass,
                  const ActionObserver &within) {
  bool isInPass = false;
  auto observer = [&](llvm::function_ref<void()> perform,
                      const mlir::tracing::Action &action) {
    auto *execution = llvm::dyn_cast<mlir::PassExecutionAction>(&action);
    if (isInPass && within)
      return within(perform, action);
    if (isInPass || !execution || execution->getPass().getArgument().empty())
      return perform();
    onPass(execution->getOp(), isInPass = true);
    perform();
    onPass(execution->getOp(), isInPass = false);
  };
  if (!makeWritable(PassCode::get()) || !runner.observe(observer))
    return PassRun::Status::Declined;
  struct sigaction action = {}, previous = {};
  action.sa_sigaction = onTrap;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGTRAP, &action, &previous);
  PassRun::Status status = runner.run(testCase).front().status;
  sigaction(SIGTRAP, &previous, nullptr);
  runner.observe(nullptr);
  return status;
}

PassRun::Status assay::tracePasses(Runner &runner, const Case &testCase,
                                   llvm::ArrayRef<CodeAddress> watched,
                                   Trace &trace,
                                   llvm::ArrayRef<CodeAddress> withRoom) {
  trace.count = 0;
  trace.isInPass = false;
  Detours detours;
  std::vector<CodeAddress> trapped;
  for (CodeAddress block : watched)
    if (!llvm::binary_search(withRoom, block) || !detours.add(block))
      trapped.push_back(block);
  Traps traps{PassCode::get(),
              trapped,
              trace,
              {},
              std::vector<uint8_t>(trapped.size())};
  llvm::SaveAndRestore active(activeTraps, &traps);
  bool isConverting = false;
  auto skipIdlePatterns = [&](llvm::function_ref<void()> perform,
                              const mlir::tracing::Action &action) {
    llvm::SaveAndRestore converting(
        isConverting, isConverting || action.getTag() == "apply-conversion");
    if (isConverting || action.getTag() != mlir::ApplyPatternAction::tag)
      return perform();
    size_t before = trace.count;
    if (!attemptChangesIR(perform, action))
      traps.forgetAfter(before);
  };
  auto onPass = [&](mlir::Operation *, bool begins) {
    for (CodeAddress address : traps.watched.drop_front(traps.originals.size()))
      traps.originals.push_back(*traps.code.memoryOf(address));
    traps.set(trace.isInPass = begins);
    if (begins)
      detours.arm();
    else
      detours.disarm([&](CodeAddress block) { trace.add(block); });
  };
  return runTrapped(runner, testCase, onBreakpoint, onPass,
                    trace.skipsIdlePatterns ? ActionObserver(skipIdlePatterns)
                                            : nullptr);
}
