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
    givesHardware = "it gives the ops of a GPU or of other hardware",
    readsSpirv = "it reads spirv ops, which have no meaning here",
    readsHardware = "it reads the ops of a GPU or of other hardware",
    givesCalls = "it gives calls of a library that has no meaning here",
    isForTests =
        "MLIR's test passes do not promise to keep a program's meaning",
    readsOthers = "no generated program has the ops that it reads";

#define TO_KERNELS "gpu-kernel-outlining,convert-scf-to-cf"
#define TILES "hardware-tiles hardware-tiles vectors vector-transfers"

// clang-format off
static constexpr PassRow passRows[] = {
    crashOnly("convert-arith-to-spirv convert-func-to-spirv", givesSpirv,
              "c-arithmetic one-result calls tensor-arithmetic"),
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

    crashOnly("convert-vector-to-gpu convert-vector-to-xegpu "
              "convert-vector-to-amx convert-vector-to-arm-sme", givesHardware,
              TILES),
    crashOnly("convert-arith-to-amdgpu", givesHardware, "float-casts")
        .with("chipset=gfx942|gfx950"),
    crashOnly("enable-arm-streaming", givesHardware, "vectors"),

    crashOnly("nvvm-attach-target rocdl-attach-target spirv-attach-target "
              "xevm-attach-target", givesHardware,
              "kernels", "gpu-kernel-outlining"),
    crashOnly("convert-gpu-to-nvvm convert-gpu-to-rocdl convert-gpu-to-llvm-spv",
              givesHardware, "kernels", TO_KERNELS),
    crashOnly("gpu-to-llvm", givesCalls, "kernels",
              TO_KERNELS ",gpu-async-region,"
              "convert-gpu-to-nvvm{use-bare-ptr-memref-call-conv=false}")
        .with("use-bare-pointers-for-kernels= intersperse-sizes-for-kernels="),
    crashOnly("convert-nvvm-to-llvm", readsHardware, "kernels",
              TO_KERNELS ",convert-gpu-to-nvvm"),
    crashOnly("convert-gpu-to-spirv", givesSpirv, "kernels",
              TO_KERNELS ",spirv-attach-target"),
    crashOnly("convert-spirv-to-llvm spirv-canonicalize-gl spirv-rewrite-inserts "
              "spirv-promote-to-replicated-constants spirv-webgpu-prepare",
              readsSpirv, "c-statements", "convert-scf-to-spirv"),
    crashOnly("decorate-spirv-composite-type-layout", readsSpirv, "for-nests",
              "map-memref-spirv-storage-class,convert-memref-to-spirv"),
    crashOnly("convert-nvgpu-to-nvvm nvgpu-optimize-shared-memory", readsHardware,
              TILES, "convert-vector-to-gpu{use-nvgpu=true}"),
    crashOnly("convert-amdgpu-to-rocdl amdgpu-emulate-atomics", readsHardware,
              "float-casts", "convert-arith-to-amdgpu")
        .with("chipset=gfx942|gfx950"),
    crashOnly("amdgpu-fold-memrefs-ops amdgpu-maskedload-to-load "
              "amdgpu-resolve-strided-metadata", readsHardware,
              "vector-transfers buffer-views"),
    crashOnly("convert-xegpu-to-xevm xegpu-blocking xegpu-fold-alias-ops "
              "xegpu-optimize-block-loads xegpu-propagate-layout "
              "xegpu-subgroup-distribute xegpu-vector-linearize "
              "xegpu-wg-to-sg-distribute", readsHardware,
              TILES, "convert-vector-to-xegpu"),
    crashOnly("convert-xevm-to-llvm", readsHardware, TILES,
              "convert-vector-to-xegpu,convert-xegpu-to-xevm"),
    crashOnly("convert-arith-to-arm-sme arm-sme-vector-legalization "
              "arm-sve-legalize-vector-storage", givesHardware,
              TILES),
    crashOnly("arm-sme-outer-product-fusion convert-arm-sme-to-scf "
              "convert-arm-sme-to-llvm", readsHardware,
              TILES, "convert-vector-to-arm-sme"),
    crashOnly("convert-arith-to-apfloat convert-math-to-apfloat "
              "convert-math-to-rocdl convert-math-to-xevm", givesCalls,
              "math-functions").approximates("math.*"),
    crashOnly("convert-complex-to-rocdl-library-calls",
              givesCalls, "complex").approximates("complex.mul"),
    crashOnly("convert-linalg-to-std", givesCalls, "buffer-chain"),
    crashOnly("ensure-debug-info-scope-on-llvm-func",
              "it only changes locations", "llvm-slots"),

    PassRow{"print-ir print-op-stats view-op-graph snapshot-op-locations "
            "strip-debuginfo"}
        .unjudged("it only prints, or changes locations"),
    PassRow{"topological-sort"}
        .unjudged("it sorts graph regions, which have no meaning here"),
    PassRow{"set-llvm-module-datalayout llvm-target-to-* tosa-attach-target"}
        .unjudged("it only states the target, and so may change the meaning"),
    PassRow{"transform-preload-library transform-infer-effects "
            "transform-dialect-check-uses convert-pdl-to-pdl-interp"}
        .unjudged("it reads scripts, and not programs"),
    PassRow{"test-expand-math test-math-algebraic-simplification "
            "test-math-polynomial-approximation"}
        .unjudged(isForTests).approximates("math.*"),
    PassRow{"test-* *-test *-test-*"}.unjudged(isForTests),
    PassRow{"gpu-module-to-binary"}.unjudged("it needs a vendor's tools"),
    PassRow{"spirv-lower-abi-attrs spirv-unify-aliased-resource "
            "spirv-update-vce lower-host-to-llvm"}
        .unjudged("it reads a spirv.module, which needs a kernel with an ABI"),
    PassRow{"arm-neon-2d-to-intr acc-* openacc-* convert-openacc-* offload-* shard* convert-shard-*"}
        .unjudged(readsOthers),
};
// clang-format on

#undef TO_KERNELS
#undef TILES

void assay::addUnmodelledPasses(PassTable &table) {
  table.add(passRows);
  table.proxy("sparsifier gpu-lower-to-*-pipeline",
              "convert-vector-to-llvm convert-to-llvm");
  table.proxy("sparsifier", "convert-math-to-libm");
}
