// What the `check` command costs on a small file, and how that grows.

#include "benchmarks/Fixtures.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

/// Each function has `groups` times a slot, with seven ops around it.
static std::string slotFunctions(unsigned functions, unsigned groups) {
  std::string text;
  llvm::raw_string_ostream out(text);
  for (unsigned function = 0; function < functions; ++function) {
    out << "func.func @f" << function << "(%v0: i32, %b: i32) -> i32 {\n";
    for (unsigned group = 0; group < groups; ++group)
      out << llvm::formatv("  %m{0} = memref.alloca() : memref<i32>\n"
                           "  %c{0} = arith.constant {0} : i32\n"
                           "  %x{0} = arith.xori %v{0}, %c{0} : i32\n"
                           "  %w{0} = arith.xori %v{0}, %c{0} : i32\n"
                           "  memref.store %x{0}, %m{0}[] : memref<i32>\n"
                           "  %y{0} = memref.load %m{0}[] : memref<i32>\n"
                           "  %z{0} = arith.muli %y{0}, %b : i32\n"
                           "  %v{1} = arith.addi %z{0}, %w{0} : i32\n",
                           group, group + 1);
    out << "  return %v" << groups << " : i32\n}\n";
  }
  return text;
}

static std::optional<ProcessCost> costOfCheck(unsigned functions,
                                              unsigned groups, unsigned runs) {
  return costOfCommand({ASSAY_PROGRAM, "check", "-p", "cse"},
                       slotFunctions(functions, groups), runs);
}

static void checkOverOpt(benchmark::State &state) {
  for ([[maybe_unused]] auto iteration : state) {
    std::optional<ProcessCost> check = costOfCheck(1, 6, 15);
    std::optional<ProcessCost> opt = costOfCommand(
        {ASSAY_LLVM_TOOLS_DIR "/mlir-opt", "--cse"}, slotFunctions(1, 6), 15);
    if (!check || !opt)
      return state.SkipWithError("a command failed");
    state.counters["check_ms"] = check->seconds * 1e3;
    state.counters["x_mlir_opt"] = check->seconds / opt->seconds;
  }
}
BENCHMARK(checkOverOpt)->Apply(measuredOnce);

/// The pass is `cse`, because the time of `mem2reg` itself grows as a square.
static void tenTimes(benchmark::State &state, unsigned functions,
                     unsigned groups) {
  for ([[maybe_unused]] auto iteration : state) {
    std::optional<ProcessCost> small = costOfCheck(functions, groups, 5);
    std::optional<ProcessCost> large =
        functions > 1 ? costOfCheck(10 * functions, groups, 3)
                      : costOfCheck(functions, 10 * groups, 3);
    if (!small || !large)
      return state.SkipWithError("a command failed");
    state.counters["large_s"] = large->seconds;
    state.counters["large_MB"] = large->megabytes;
    state.counters["x_time"] = large->seconds / small->seconds;
    state.counters["x_memory"] = large->megabytes / small->megabytes;
  }
}
BENCHMARK_CAPTURE(tenTimes, ops, 1, 2000)->Apply(measuredOnce);
BENCHMARK_CAPTURE(tenTimes, functions, 300, 6)->Apply(measuredOnce);
