// What the benchmarks share: the linked MLIR, and a stopwatch.

#ifndef ASSAY_BENCHMARKS_FIXTURES_H
#define ASSAY_BENCHMARKS_FIXTURES_H

#include "fuzz-targets/scheduling/Task.h"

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

/// For a benchmark that times its parts itself, and reports them as counters.
inline void measuredOnce(benchmark::internal::Benchmark *benchmark) {
  benchmark->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

} // namespace assay

#endif // ASSAY_BENCHMARKS_FIXTURES_H
