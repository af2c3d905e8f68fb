// The passes of the bufferization dialect.

#include "dialects/bufferization/Dialect.h"
#include "dialects/bufferization/ReturnedAliases.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// Pipelines that prepare a program. Their passes get random options, too.
#define BUFFERIZED "one-shot-bufferize{bufferize-function-boundaries=true}"
#define OWNED BUFFERIZED ",ownership-based-buffer-deallocation"

#define TENSORS "tensor-updates tensor-views tensor-chain view-chain"

static constexpr llvm::StringRef noDeallocations =
    "the program frees no buffer yet";

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}
        .on("bufferization", TENSORS, 1, "<" BUFFERIZED "|" OWNED ">"),
    PassRow{"one-shot-bufferize"}
        .on("bufferization", TENSORS " tensor-updates tensor-transfers "
                             "explicit-buffers mixed", 12)
        .with("bufferize-function-boundaries=true|true|true|false "
              "allow-return-allocs-from-loops=true "
              "analysis-heuristic=bottom-up|top-down|"
              "bottom-up-from-terminators|fuzzer analysis-fuzzer-seed=1|2|3 "
              "buffer-alignment=||0|16 copy-before-write=|||||true "
              "check-parallel-regions= dump-alias-sets= print-conflicts= "
              "test-analysis-only= must-infer-memory-space= "
              "use-encoding-for-memory-space= "
              "unknown-type-conversion=|identity-layout-map")
        .grant(mayTrustItsUser, "check-parallel-regions=false")
        .changes("tensors become memrefs"),
    PassRow{"eliminate-empty-tensors"}
        .on("bufferization", "tensor-updates view-chain explicit-buffers", 2),
    PassRow{"empty-tensor-to-alloc-tensor"}.on("bufferization", TENSORS),
    PassRow{"buffer-hoisting buffer-loop-hoisting promote-buffers-to-stack"}
        .grant(mayCopyResults)
        .on("bufferization", "tensor-updates", 1, BUFFERIZED)
        .on("bufferization", "owned-buffers")
        .with("max-alloc-size-in-bytes=|64 max-rank-of-allocated-memref=|3")
        .needs(noDeallocations),
    PassRow{"ownership-based-buffer-deallocation"}
        .grant(mayCopyResults)
        .on("bufferization", TENSORS, 1, BUFFERIZED)
        .on("bufferization", "owned-buffers", 2).needs(noDeallocations),
    PassRow{"buffer-deallocation-simplification"}
        .on("bufferization", TENSORS, 1, OWNED "<|,canonicalize>")
        .on("bufferization", "owned-buffers", 1,
            "ownership-based-buffer-deallocation")
        .on("bufferization", "deallocations"),
    PassRow{"bufferization-lower-deallocations"}
        .on("bufferization", TENSORS, 1,
            OWNED "<|,buffer-deallocation-simplification>")
        .on("bufferization", "deallocations"),
    PassRow{"convert-bufferization-to-memref"}
        .on("bufferization", TENSORS, 1, OWNED)
        .on("bufferization", "deallocations"),
    PassRow{"optimize-allocation-liveness"}
        .grant(mayCopyResults)
        .on("bufferization", TENSORS, 1,
            BUFFERIZED ",buffer-deallocation-pipeline")
        .on("bufferization", "owned-buffers", 1, "buffer-deallocation-pipeline")
        .on("memref", "values buffer-views"),
    PassRow{"buffer-results-to-out-params"}
        .grant(mayCopyResults)
        .on("bufferization", TENSORS, 1, BUFFERIZED)
        .with("modify-public-functions=true|true|false")
        .changes("buffer results become arguments"),
    PassRow{"drop-equivalent-buffer-results"}
        .on("bufferization", "tensor-updates tensor-views mixed", 1, BUFFERIZED)
        .on("bufferization", "owned-buffers").on("memref", "buffer-views")
        .changes("results that are arguments are dropped"),
};
// clang-format on

#undef BUFFERIZED
#undef OWNED
#undef TENSORS

static void grantForReturnedAliases(Liberties &liberties, const PassUse &use) {
  if (use.name == "ownership-based-buffer-deallocation" && use.program)
    liberties.trustsItsUser |= mayWriteReturnedAlias(
        use.program, use.hasOption("private-function-dynamic-ownership"));
}

void assay::addBufferizationPasses(PassTable &table) {
  table.add(passRows);
  table.rules.push_back(grantForReturnedAliases);
  table.proxy("buffer-deallocation-pipeline",
              "ownership-based-buffer-deallocation");
  table.proxy("transform.bufferization.one_shot_bufferize",
              "one-shot-bufferize");
}
