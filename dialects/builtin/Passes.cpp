// The passes that work on any dialect.

#include "dialects/builtin/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    // Other dialects add the programs that reach their patterns.
    PassRow{"canonicalize"}
        .on("canonicalize", "arithmetic regions math-functions mixed", 4)
        .on("canonicalize", "llvm-slots complex ranges", 1)
        .on("canonicalize", "idioms", 2)
        .with("test-convergence= max-iterations=|||1"),
    PassRow{"composite-fixed-point-pass"}
        .on("dataflow", "values").with("pipeline=cse|sccp max-iterations=|2"),
    PassRow{"control-flow-sink"}.on("dataflow", "values regions mixed"),
    PassRow{"cse"}
        .on("dataflow", "values regions mixed llvm-slots tensor-updates "
                        "vector-transfers affine-nests memref-views", 2),
    PassRow{"duplicate-function-elimination"}.on("dataflow", "twin-functions"),
    PassRow{"inline"}
        .on("dataflow", "calls calls llvm-slots mixed affine-nests", 2)
        .with("default-pipeline=|cse|cse max-iterations=||1 "
              "inlining-threshold=|||50"),
    PassRow{"loop-invariant-code-motion"}
        .on("loops", "scalar-loops scf-loops tensor-updates for-nests mixed "
                     "affine-nest parallel-nests", 3),
    PassRow{"loop-invariant-subset-hoisting"}
        .on("loops", "tensor-updates tensor-views tensor-transfers", 2),
    PassRow{"mem2reg"},
    PassRow{"sroa"},
    PassRow{"remove-dead-values"}
        .on("dataflow", "values calls regions mixed", 2),
    PassRow{"sccp"}.on("dataflow", "values calls ranges llvm-slots mixed", 3),
    PassRow{"symbol-dce"}.on("dataflow", "twin-functions"),
    PassRow{"symbol-privatize"}.grant({.hidesSymbols = true})
        .on("dataflow", "twin-functions").with("exclude=f")
        .needs("the entry is excluded").changes("functions become private"),
    PassRow{"generate-runtime-verification"}
        .on("memref", "values buffer-views buffer-chain view-chain "
                      "tensor-updates tensor-views memref-views", 2)
        .with("verbose-level=0"),
};
// clang-format on

void assay::addBuiltinPasses(PassTable &table) { table.add(passRows); }
