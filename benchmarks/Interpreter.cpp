// How much slower the interpreter is than unoptimised native code.

#include "benchmarks/Fixtures.h"
#include "isolation/Subprocess.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

/// A `main` that multiplies two 128 by 128 matrices `repeats` times.
static std::string repeatedMatmul(unsigned repeats) {
  return llvm::formatv(R"(func.func @main() {{
    %x = arith.constant 0.5 : f32
    %a = memref.alloc() : {0}
    %b = memref.alloc() : {0}
    %c = memref.alloc() : {0}
    linalg.fill ins(%x : f32) outs(%a : {0})
    linalg.fill ins(%x : f32) outs(%b : {0})
    linalg.fill ins(%x : f32) outs(%c : {0})
    affine.for %i = 0 to {1} {{
      linalg.matmul ins(%a, %b : {0}, {0}) outs(%c : {0})
    }
    return
  })",
                       "memref<128x128xf32>", repeats);
}

static std::optional<double> secondsToRunNatively(unsigned repeats) {
  ProgramRun lowered = runProgram({(ASSAY_LLVM_TOOLS_DIR "/mlir-opt"),
                                   "-convert-linalg-to-loops", "-lower-affine",
                                   "-convert-scf-to-cf", "-convert-to-llvm",
                                   "-reconcile-unrealized-casts"},
                                  repeatedMatmul(repeats), {});
  Clock::time_point start = Clock::now();
  ProgramRun run = runProgram(
      {ASSAY_LLVM_TOOLS_DIR "/mlir-runner", "-O0", "-entry-point-result=void"},
      lowered.output, {});
  if (run.status != 0)
    return std::nullopt;
  return secondsSince(start);
}

static void interpretedMatmul(benchmark::State &state) {
  Judge judge(linkedToolchain(), {});
  auto program =
      llvm::cantFail(parseSource({repeatedMatmul(1)}, judge.context()));
  for ([[maybe_unused]] auto iteration : state) {
    RunResult result;
    double interpreted = secondsFor(
        [&] { result = llvm::cantFail(judge.checker().run(*program, {})); });
    // The difference leaves out the time to start and to compile.
    std::optional<double> once = secondsToRunNatively(1);
    std::optional<double> often = secondsToRunNatively(101);
    if (result.verdict != Verdict::Tested || !once || !often)
      return state.SkipWithError("the matmul did not run");
    state.counters["interpreted_ms"] = interpreted * 1e3;
    state.counters["times_native_process"] = interpreted / *once;
    state.counters["times_native_kernel"] =
        interpreted / ((*often - *once) / 100);
  }
}
BENCHMARK(interpretedMatmul)->Apply(measuredOnce);
