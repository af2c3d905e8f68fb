// The rows of the passes whose results cannot be judged for refinement.

#include "dialects/unmodelled/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

/// A pass that `programs` make do something, and that may then crash or give
/// invalid IR.
static constexpr PassRow crashOnly(llvm::StringRef names, llvm::StringRef why,
                                   llvm::StringRef programs,
                                   llvm::StringRef after = "") {
  return PassRow{names}.unjudged(why).on("crashes", programs, 1, after);
}

static constexpr llvm::StringRef
    givesSpirv = "it gives spirv ops, which have no meaning here",
    givesEmitC = "it gives emitc ops, which have no meaning here",
    givesHardware = "it gives the ops of a GPU or of other hardware",
    givesThreads = "it gives omp or async ops, which have no meaning here",
    givesCalls = "it gives calls of a library that has no meaning here",
    isForTests =
        "MLIR's test passes do not promise to keep a program's meaning",
    readsOthers = "no generated program has the ops that it reads";

// clang-format off
static constexpr PassRow passRows[] = {
    crashOnly("convert-arith-to-spirv convert-func-to-spirv", givesSpirv,
              "one-result arithmetic calls tensor-arithmetic"),
    crashOnly("convert-cf-to-spirv", givesSpirv, "graphs"),
    crashOnly("convert-scf-to-spirv", givesSpirv, "scf-loops"),
    crashOnly("convert-index-to-spirv", givesSpirv, "indices"),
    crashOnly("convert-math-to-spirv convert-ub-to-spirv", givesSpirv,
              "math-functions"),
    crashOnly("convert-complex-to-spirv", givesSpirv, "complex"),
    crashOnly("convert-tensor-to-spirv", givesSpirv, "tensor-updates"),
    crashOnly("convert-vector-to-spirv", givesSpirv, "vectors"),
    crashOnly("map-memref-spirv-storage-class", givesSpirv, "for-nests"),
    crashOnly("convert-memref-to-spirv", givesSpirv, "for-nests",
              "map-memref-spirv-storage-class"),

    crashOnly("convert-arith-to-emitc convert-func-to-emitc convert-to-emitc",
              givesEmitC, "one-result wide-integers calls"),
    crashOnly("convert-math-to-emitc", givesEmitC, "math-functions"),
    crashOnly("convert-memref-to-emitc convert-scf-to-emitc", givesEmitC,
              "values scf-loops"),
    crashOnly("form-expressions wrap-emitc-func-in-class", givesEmitC,
              "one-result", "convert-to-emitc"),

    crashOnly("convert-affine-for-to-gpu", givesHardware, "affine-nest")
        .with("gpu-block-dims=1|0 gpu-thread-dims=1|0"),
    crashOnly("gpu-map-parallel-loops", givesHardware, "parallel-nests"),
    crashOnly("convert-parallel-loops-to-gpu", givesHardware, "parallel-nests",
              "gpu-map-parallel-loops"),
    crashOnly("gpu-kernel-outlining gpu-launch-sink-index-computations "
              "gpu-decompose-memrefs", givesHardware, "parallel-nests",
              "gpu-map-parallel-loops,convert-parallel-loops-to-gpu"),
    crashOnly("convert-vector-to-gpu convert-vector-to-xegpu "
              "convert-vector-to-amx convert-vector-to-arm-sme", givesHardware,
              "vectors vector-transfers"),
    crashOnly("convert-arith-to-amdgpu", givesHardware, "float-casts")
        .with("chipset=gfx942|gfx950"),
    crashOnly("enable-arm-streaming", givesHardware, "vectors"),

    crashOnly("convert-scf-to-openmp", givesThreads, "parallel-nests")
        .with("num-threads=|2"),
    crashOnly("convert-openmp-to-llvm", givesThreads, "parallel-nests",
              "convert-scf-to-openmp"),
    crashOnly("async-parallel-for", givesThreads, "parallel-nests")
        .with("num-workers=|2 min-task-size=|1"),
    crashOnly("async-to-async-runtime", givesThreads, "parallel-nests",
              "async-parallel-for"),
    crashOnly("async-runtime-ref-counting convert-async-to-llvm "
              "async-runtime-policy-based-ref-counting", givesThreads,
              "parallel-nests", "async-parallel-for,async-to-async-runtime"),

    crashOnly("convert-arith-to-apfloat convert-math-to-apfloat "
              "convert-math-to-rocdl convert-math-to-xevm", givesCalls,
              "math-functions").approximates("math.*"),
    crashOnly("convert-complex-to-rocdl-library-calls",
              givesCalls, "complex").approximates("complex.mul"),
    crashOnly("convert-linalg-to-std", givesCalls, "buffer-chain"),
    crashOnly("tosa-arith-const-to-tosa-const",
              "it gives tosa ops, which have no meaning here",
              "tensor-arithmetic"),
    crashOnly("ensure-debug-info-scope-on-llvm-func",
              "it only changes locations", "llvm-slots"),

    PassRow{"print-ir print-op-stats view-op-graph snapshot-op-locations "
            "strip-debuginfo"}
        .unjudged("it only prints, or changes locations"),
    PassRow{"topological-sort"}
        .unjudged("it sorts graph regions, which have no meaning here"),
    PassRow{"set-llvm-module-datalayout llvm-target-to-* *-attach-target"}
        .unjudged("it only states the target, and so may change the meaning"),
    PassRow{"transform-preload-library transform-infer-effects "
            "transform-dialect-check-uses convert-pdl-to-pdl-interp"}
        .unjudged("it reads scripts, and not programs"),
    PassRow{"test-expand-math test-math-algebraic-simplification "
            "test-math-polynomial-approximation"}
        .unjudged(isForTests).approximates("math.*"),
    PassRow{"test-* *-test *-test-*"}.unjudged(isForTests),
    PassRow{"tosa-narrow-f64-to-f32"}.unjudged(readsOthers)
        .grant(mayTrustItsUser),
    PassRow{"acc-* openacc-* convert-openacc-* offload-* omp-* async-* "
            "gpu-* convert-gpu-* lower-host-to-llvm amdgpu-* convert-amdgpu-* "
            "nvgpu-* convert-nv* xegpu-* convert-xe* arm-* convert-arm-* "
            "convert-arith-to-arm-sme spirv-* convert-spirv-* decorate-spirv-* "
            "tosa-* *spars* shard* convert-shard-* shape-* convert-shape-* "
            "outline-shape-computation remove-shape-constraints *-quant-*"}
        .unjudged(readsOthers),
};
// clang-format on

void assay::addUnmodelledPasses(PassTable &table) {
  table.add(passRows);
  table.proxy("sparsifier gpu-lower-to-*-pipeline",
              "convert-vector-to-llvm convert-to-llvm");
  table.proxy("sparsifier", "convert-math-to-libm");
}
