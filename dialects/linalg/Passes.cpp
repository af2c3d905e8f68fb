// The passes of the linalg dialect, and its transform ops with liberties.

#include "dialects/linalg/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}
        .on("linalg", "tensor-chain view-chain unit-chain buffer-chain "
                      "tensor-updates tensor-dims tensor-views relayout-chain", 6),
    PassRow{"linalg-fuse-elementwise-ops"}
        .on("linalg", "tensor-chain view-chain", 4),
    PassRow{"linalg-fold-unit-extent-dims"}.on("linalg", "unit-chain", 3),
    PassRow{"linalg-generalize-named-ops"}
        .on("linalg", "tensor-chain buffer-chain"),
    PassRow{"linalg-specialize-generic-ops"}
        .on("linalg", "tensor-chain", 2)
        .on("linalg", "tensor-chain buffer-chain", 1,
            "linalg-generalize-named-ops"),
    // With an option that undoes the others, it never ends.
    PassRow{"linalg-morph-ops"}
        .on("linalg", "tensor-chain buffer-chain").with("generic-to-named="),
    PassRow{"linalg-fold-into-elementwise"}
        .on("linalg", "permuted-elementwise")
        .on("linalg", "tensor-chain", 1,
            "linalg-morph-ops{named-to-category=true named-to-generic=false "
            "category-to-generic=false}"),
    PassRow{"linalg-inline-scalar-operands"}
        .on("linalg", "tensor-chain unit-chain"),
    PassRow{"linalg-block-pack-matmul"}
        .on("linalg", "matmul").grant(mayReassociate)
        .with("block-factors=2,2,2|2,3,4|1,2,1|4,4,4 mnk-order=||1,0,2|2,1,0 "
              "mnk-padded-multiples=||4,4,4"),
    PassRow{"linalg-detensorize"}
        .on("linalg", "tensor-arithmetic", 1, "convert-elementwise-to-linalg"),
    PassRow{"simplify-depthwise-conv"}.on("linalg", "depthwise-convolution"),
    PassRow{"convert-elementwise-to-linalg"}
        .on("linalg", "tensor-arithmetic").grant({.assumesEqualShapes = true}),
    PassRow{"convert-linalg-to-loops convert-linalg-to-affine-loops "
            "convert-linalg-to-parallel-loops"}
        .on("linalg", "buffer-chain"),
    PassRow{"convert-tensor-to-linalg"}.on("linalg", "tensor-chain"),
    PassRow{"assay-tile"}.grant(mayReassociate, "reduction=outer-"),
    PassRow{"transform.structured.split_reduction "
            "transform.structured.tile_reduction_using_for "
            "transform.structured.tile_reduction_using_forall "
            "transform.structured.vectorize_children_and_apply_patterns"}
        .grant(mayReassociate),
    // Zeros that pad a sum change the sign of a zero.
    PassRow{"transform.structured.pad transform.structured.pad_tiling_interface"}
        .grant(mayReassociate),
    PassRow{"transform.structured.vectorize"}
        .grant({.reassociates = true, .assumesSizesFitVectors = true}),
    PassRow{"transform.structured.replace"}.grant(mayTrustItsUser),
    // The error of one element depends on all the others of its tile.
    PassRow{"transform.structured.decompose_winograd_op "
            "transform.structured.winograd_conv2d"}
        .grant(mayTrustItsUser),
};
// clang-format on

/// Beside its target, a step takes handles to the ops that give its sizes.
static void grantForSizeHandles(Liberties &liberties, const PassUse &use) {
  liberties.usesIntegersAsSizes |=
      use.step && use.name.starts_with("transform.structured.") &&
      !use.name.ends_with("containing_op") && use.step->getNumOperands() > 1;
}

void assay::addLinalgPasses(PassTable &table) {
  table.add(passRows);
  table.rules.push_back(grantForSizeHandles);
}
