// The time and the memory that it takes to prove a tiled matmul right.

#include "benchmarks/Fixtures.h"
#include "isolation/Worker.h"

#include "llvm/Support/FormatVariadic.h"

#include <sys/resource.h>

using namespace assay;

namespace {
struct ProofCost {
  Verdict verdict;
  double seconds, megabytes;
};
} // namespace

static double peakMegabytes() {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024.0;
}

static llvm::Expected<ProofCost> proveTiledMatmul(int64_t size,
                                                  llvm::StringRef element) {
  std::string type = llvm::formatv("tensor<{0}x{0}x{1}>", size, element);
  std::string text = llvm::formatv(
      "func.func @f(%a: {0}, %b: {0}, %c: {0}) -> {0} {{\n"
      "  %r = linalg.matmul ins(%a, %b : {0}, {0}) outs(%c : {0}) -> {0}\n"
      "  return %r : {0}\n}\n",
      type);
  Judge judge(linkedToolchain(), {});
  Case testCase{llvm::cantFail(parseSource({text}, judge.context())),
                "assay-tile{tile-sizes=8,8,8}"};
  double before = peakMegabytes();
  Verdict verdict = Verdict::Error;
  double seconds = cpuSecondsFor(
      [&] { verdict = decisive(judge.judge(testCase).judgements).verdict; });
  return ProofCost{verdict, seconds, peakMegabytes() - before};
}

static void tiledMatmul(benchmark::State &state, const char *element) {
  int64_t size = state.range();
  linkedToolchain();
  for ([[maybe_unused]] auto iteration : state) {
    // A process of its own has a peak of memory of its own.
    llvm::Expected<ProofCost> cost =
        Worker().call([&] { return proveTiledMatmul(size, element); }).take();
    if (!cost)
      return state.SkipWithError(llvm::toString(cost.takeError()).c_str());
    state.SetLabel(verdictName(cost->verdict).str());
    state.counters["seconds"] = cost->seconds;
    state.counters["MB"] = cost->megabytes;
    state.counters["us_per_product"] = cost->seconds * 1e6 / size / size / size;
  }
}
BENCHMARK_CAPTURE(tiledMatmul, i32, "i32")
    ->DenseRange(16, 64, 16)
    ->Apply(measuredOnce);
BENCHMARK_CAPTURE(tiledMatmul, f32, "f32")
    ->DenseRange(16, 64, 16)
    ->Apply(measuredOnce);
