// The passes of the sparsifier, each after those that come before it there.

#include "dialects/sparse_tensor/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

#define DEMAPPED "sparse-reinterpret-map{scope=all}"
#define LOOPS DEMAPPED ",sparsification{sparse-emit-strategy=functional}"
#define STAGED LOOPS ",stage-sparse-ops"
#define FOREACH                                                                \
  STAGED ",lower-sparse-ops-to-foreach{enable-runtime-library=false "          \
         "enable-convert=true},"                                               \
         "sparse-reinterpret-map{scope=except-generic}"
#define SCF FOREACH ",lower-sparse-foreach-to-scf"
#define BUFFERS SCF ",sparse-tensor-codegen"

static constexpr PassRow unjudgedAfter(llvm::StringRef names,
                                       llvm::StringRef why,
                                       llvm::StringRef after) {
  return PassRow{names}.unjudged(why).on("crashes", "sparse", 1, after);
}

static constexpr llvm::StringRef givesCalls =
    "it gives calls of the sparse run-time library";

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"pre-sparsification-rewrite sparse-reinterpret-map"}
        .on("sparse", "sparse"),
    PassRow{"sparsification"}
        .on("sparse", "sparse", 6, DEMAPPED)
        .with("sparse-emit-strategy="),
    PassRow{"stage-sparse-ops"}.on("sparse", "sparse", 1, LOOPS),
    PassRow{"lower-sparse-ops-to-foreach"}.on("sparse", "sparse", 2, STAGED),
    PassRow{"lower-sparse-foreach-to-scf"}.on("sparse", "sparse", 2, FOREACH),
    PassRow{"sparse-vectorization"}
        .on("sparse", "sparse", 2, LOOPS ",loop-invariant-code-motion")
        .with("vl=2|4 enable-vla-vectorization=").grant(mayReassociate),
    PassRow{"sparse-tensor-codegen"}
        .on("sparse", "sparse", 3, SCF)
        .changes("sparse tensors become their buffers"),
    PassRow{"sparse-buffer-rewrite"}.on("sparse", "sparse", 1, BUFFERS),
    PassRow{"sparse-storage-specifier-to-llvm"}
        .on("sparse", "sparse", 1, BUFFERS ",sparse-buffer-rewrite"),
    unjudgedAfter("sparse-tensor-conversion", givesCalls, SCF),
    unjudgedAfter("sparsification-and-bufferization", givesCalls, DEMAPPED),
    unjudgedAfter("sparse-assembler", "it only wraps public functions", ""),
    unjudgedAfter("sparse-gpu-codegen", "it gives calls of a GPU's library",
                  DEMAPPED ",sparsification{parallelization-strategy="
                  "dense-outer-loop sparse-emit-strategy=functional}"),
    unjudgedAfter("sparse-space-collapse lower-sparse-iteration-to-scf",
                  "it reads sparse iterators, which have no meaning here",
                  DEMAPPED ",sparsification{sparse-emit-strategy=sparse-iterator}"),
};
// clang-format on

#undef DEMAPPED
#undef LOOPS
#undef STAGED
#undef FOREACH
#undef SCF
#undef BUFFERS

void assay::addSparsePasses(PassTable &table) { table.add(passRows); }
