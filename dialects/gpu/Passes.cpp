// The passes that make and change launches.

#include "dialects/gpu/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

static constexpr llvm::StringRef toLaunches =
    "gpu-map-parallel-loops,convert-parallel-loops-to-gpu";

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}
        .on("parallel", "kernels")
        .on("parallel", "kernels", 1, "gpu-kernel-outlining,gpu-async-region"),
    // Its user promises that the loops are parallel.
    PassRow{"convert-affine-for-to-gpu"}
        .on("parallel", "affine-nest").grant(mayTrustItsUser)
        .with("gpu-block-dims=1|0 gpu-thread-dims=1|0"),
    PassRow{"gpu-map-parallel-loops"}.on("parallel", "parallel-nests"),
    PassRow{"convert-parallel-loops-to-gpu"}
        .on("parallel", "parallel-nests", 3, "gpu-map-parallel-loops"),
    PassRow{"gpu-kernel-outlining gpu-launch-sink-index-computations "
            "gpu-decompose-memrefs"}
        .on("parallel", "kernels")
        .on("parallel", "parallel-nests", 1, toLaunches),
    PassRow{"gpu-eliminate-barriers"}.on("parallel", "kernels", 3),
    PassRow{"gpu-async-region"}
        .on("parallel", "kernels", 1, "gpu-kernel-outlining"),
};
// clang-format on

void assay::addGPUPasses(PassTable &table) { table.add(passRows); }
