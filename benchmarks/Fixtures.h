// What the benchmarks share: the linked MLIR, and a stopwatch.

#ifndef ASSAY_BENCHMARKS_FIXTURES_H
#define ASSAY_BENCHMARKS_FIXTURES_H

#include "fuzz-targets/scheduling/Task.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include <benchmark/benchmark.h>
#include <ctime>

namespace assay {

inline const Toolchain &linkedToolchain() {
  static const std::unique_ptr<Toolchain> toolchain =
      llvm::cantFail(Toolchain::load({}));
  return *toolchain;
}

inline double secondsFor(llvm::function_ref<void()> work) {
  Clock::time_point start = Clock::now();
  work();
  return secondsSince(start);
}

/// Counts only this process's own computing, which other load hardly changes.
inline double cpuSecondsFor(llvm::function_ref<void()> work) {
  std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

struct ProcessCost {
  double seconds = 0, megabytes = 0;
};

/// The least cost of several runs of `command` on a file that holds `text`.
inline std::optional<ProcessCost>
costOfCommand(std::vector<llvm::StringRef> command, llvm::StringRef text,
              unsigned runs) {
  llvm::SmallString<128> path;
  int descriptor = 0;
  if (llvm::sys::fs::createTemporaryFile("assay", "mlir", descriptor, path))
    return std::nullopt;
  llvm::FileRemover remover(path);
  llvm::raw_fd_ostream(descriptor, /*shouldClose=*/true) << text;
  command.push_back(path);

  ProcessCost least{HUGE_VAL, HUGE_VAL};
  for (unsigned run = 0; run < runs; ++run) {
    std::optional<llvm::sys::ProcessStatistics> used;
    int status = 0;
    double seconds = secondsFor([&] {
      status = llvm::sys::ExecuteAndWait(command[0], command, std::nullopt,
                                         {{""}, {""}, {""}}, 0, 0, nullptr,
                                         nullptr, &used);
    });
    if (status != 0 || !used)
      return std::nullopt;
    least = {std::min(least.seconds, seconds),
             std::min(least.megabytes, used->PeakMemory / 1024.0)};
  }
  return least;
}

/// For a benchmark that times its parts itself, and reports them as counters.
inline void measuredOnce(benchmark::internal::Benchmark *benchmark) {
  benchmark->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

} // namespace assay

#endif // ASSAY_BENCHMARKS_FIXTURES_H
