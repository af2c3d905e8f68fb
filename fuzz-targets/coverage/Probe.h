// Watches the passes of one runner. It enters the blocks that they reach in a
// coverage, and tells what each case did for the first time.
//
// Only the time inside a pass counts. The generator, the verifier and the judge
// run the same library, and neither count nor use a breakpoint up. In a tool, a
// whole pipeline counts as one pass, with the verifier.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_PROBE_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_PROBE_H

#include "fuzz-targets/coverage/BlockCoverage.h"
#include "fuzz-targets/coverage/Breakpoints.h"
#include "fuzz-targets/coverage/Novelty.h"
#include "fuzz-targets/coverage/Rewrites.h"
#include "passes/code/ToolCode.h"
#include "passes/runners/Runner.h"

#include <csignal>

namespace assay {

/// A block that a pass has reached for the first time.
struct NewBlock {
  unsigned pass;
  size_t block;
};

/// What it has seen is shared with forked processes. One of them at a time may
/// use it, and a process uses at most one.
class Probe {
public:
  /// Without `novelty` it only counts blocks.
  explicit Probe(BlockCoverage &coverage, Novelty *novelty = nullptr);
  ~Probe();

  /// Takes SIGTRAP. start() does so too, which is too late if libFuzzer has
  /// taken it by then.
  void install();

  /// The passes that `runner` runs between these two calls count. What a case
  /// finds is novelty only if it `isEngines`.
  void start(Runner &runner, bool isEngines = true);
  void stop(Runner &runner);

  /// Re-arms every block, so that all is new again. Call it between cases, in
  /// the process that runs them or before that is forked.
  void forget();
  void forget(NewBlock reached);
  void forget(const Library &library);

  /// The blocks that no pass had reached here before the last start(), in
  /// order. They outlive a death.
  llvm::ArrayRef<NewBlock> news() const {
    return {latest->blocks.data(), latest->count};
  }
  /// Whether a pass has since reached a block that it had in no process.
  bool hasFoundFirst() const { return latest->hasFoundFirst; }

  /// Whether a pass has reached it here, and it is not forgotten.
  bool knows(size_t block) const {
    return known.test(BlockCoverage::anyPass, block);
  }

  /// Takes all breakpoints away until the next start(), so that others can be
  /// set.
  void hide();

private:
  static void onTrap(int number, siginfo_t *info, void *context);

  void observe(llvm::function_ref<void()> perform,
               const mlir::tracing::Action &action);
  void observeTool(llvm::function_ref<void(WatchedCode *)> perform,
                   llvm::StringRef pipeline);
  void enter(unsigned pass);
  void leave();
  void reach(size_t block);
  void readCounters(const Library &library);
  void report(uint64_t feature);

  BlockCoverage &coverage;
  /// The second is null while the case is not the engine's.
  Novelty *enginesNovelty, *novelty;
  struct News {
    size_t count;
    bool hasFoundFirst;
    std::array<NewBlock, 1 << 14> blocks;
  };
  SharedMemory<News> latest;
  /// A row for each pass, then BlockCoverage::anyPass, then `outsidePasses`.
  BitTable known;
  static constexpr unsigned outsidePasses = BlockCoverage::anyPass + 1;
  BitTable knownFeatures;
  /// Set if the passes run in a tool.
  std::unique_ptr<ToolCode> tool;
  std::vector<std::unique_ptr<Breakpoints>> libraries;
  RewriteWatch rewrites;
  /// The row of `known` that is being filled, and the last one of a pass.
  unsigned current = outsidePasses, lastPass = outsidePasses;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_PROBE_H
