// What it costs to prove a tiled matmul right, at several sizes.

#include "benchmarks/Fixtures.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

static std::string tiledMatmulOf(llvm::StringRef size) {
  return llvm::formatv(R"(
!t = tensor<{0}x{0}xf32>
!op = !transform.any_op
module attributes {{transform.with_named_sequence} {{
  func.func @f(%a: !t, %b: !t, %c: !t) -> !t {{
    %r = linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
    return %r : !t
  }
  transform.named_sequence @__transform_main(%root: !op {{transform.readonly}) {{
    %op = transform.structured.match ops{{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loops:3 = transform.structured.tile_using_for %op
        tile_sizes [32, 32, 32] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
})",
                       size);
}

static void tiledMatmul(benchmark::State &state, const char *size) {
  constexpr unsigned runs = 5;
  auto check = [](llvm::StringRef each) {
    return costOfCommand(
        {ASSAY_PROGRAM, "check", "-p", "transform-interpreter"},
        tiledMatmulOf(each), runs);
  };
  for ([[maybe_unused]] auto iteration : state) {
    std::optional<ProcessCost> own = check(size), small = check("64");
    std::optional<ProcessCost> opt = costOfCommand(
        {ASSAY_LLVM_TOOLS_DIR "/mlir-opt", "--transform-interpreter"},
        tiledMatmulOf(size), runs);
    if (!own || !small || !opt)
      return state.SkipWithError("a command failed");
    Judge judge(linkedToolchain(), {});
    Case testCase{
        llvm::cantFail(parseSource({tiledMatmulOf(size)}, judge.context())),
        "transform-interpreter"};
    state.SetLabel(
        verdictName(decisive(judge.judge(testCase).judgements).verdict).str());
    state.counters["check_ms"] = own->seconds * 1e3;
    state.counters["MB"] = own->megabytes;
    state.counters["x_size_64"] = own->seconds / small->seconds;
    state.counters["x_mlir_opt"] = own->seconds / opt->seconds;
  }
}
BENCHMARK_CAPTURE(tiledMatmul, 4096, "4096")->Apply(measuredOnce);
BENCHMARK_CAPTURE(tiledMatmul, dynamic, "?")->Apply(measuredOnce);
