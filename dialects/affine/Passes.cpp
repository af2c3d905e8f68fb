// The passes of the affine dialect.

#include "dialects/affine/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}
        .on("affine", "affine-arithmetic affine-nest affine-parallel-nests", 3),
    PassRow{"affine-loop-fusion"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nests", 5)
        .with("maximal=false|false|true compute-tolerance=0.3|0|100 "
              "fast-mem-space=|||1 local-buf-threshold=|1"),
    PassRow{"affine-scalrep"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest affine-nests affine-accesses", 4),
    PassRow{"affine-loop-invariant-code-motion"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 2),
    PassRow{"affine-loop-unroll"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 2)
        .with("unroll-factor=2|3|4|-1 unroll-num-reps=1|1|2 "
              "unroll-full-threshold=||4"),
    PassRow{"affine-loop-unroll-jam"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest").with("unroll-jam-factor=2|3|4"),
    PassRow{"affine-loop-normalize"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest affine-parallel-nests"),
    PassRow{"affine-loop-coalescing"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest for-nests"),
    PassRow{"affine-loop-tile"}
        .grant(mayAssumeDistinct)
        .with("tile-size=2|3|4|1"),
    PassRow{"affine-parallelize"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 2).with("max-nested=|1")
        .grant(mayReassociate, "parallel-reductions"),
    PassRow{"affine-super-vectorize"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 2)
        .with("virtual-vector-size=4|2|3|2,2 vectorize-reductions=||true")
        .grant(mayReassociate, "vectorize-reductions"),
    PassRow{"affine-data-copy-generate"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest affine-nests", 2)
        .with("generate-dma=false|false|false|true fast-mem-space=0|1 "
              "fast-mem-capacity=||1"),
    PassRow{"affine-pipeline-data-transfer"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest", 1,
            "affine-data-copy-generate{generate-dma=true fast-mem-space=1 "
            "fast-mem-capacity=0}"),
    PassRow{"affine-fold-memref-alias-ops"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest buffer-views"),
    PassRow{"affine-raise-from-memref"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-nest"),
    PassRow{"affine-simplify-structures"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-arithmetic affine-nest", 2),
    PassRow{"affine-simplify-min-max affine-expand-index-ops "
            "affine-expand-index-ops-as-affine"}
        .grant(mayAssumeDistinct)
        .on("affine", "affine-arithmetic"),
    PassRow{"lower-affine"}
        .on("affine", "affine-nest affine-parallel-nests affine-arithmetic"),
};
// clang-format on

void assay::addAffinePasses(PassTable &table) {
  table.add(passRows);
  table.proxy("test-affine-* test-loop-fusion test-loop-permutation "
              "affine-super-vectorizer-test transform.affine.* "
              "transform.loop.unroll_and_jam test-scf-pipelining",
              "affine-loop-tile");
  table.proxy("transform.affine.super_vectorize", "affine-super-vectorize");
}
