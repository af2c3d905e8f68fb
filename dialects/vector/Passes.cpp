// The passes of the vector dialect.

#include "dialects/vector/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

static constexpr llvm::StringRef vectorPrograms = "vectors vector-transfers";

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}
        .on("vector", vectorPrograms, 8),
    PassRow{"lower-vector-mask"}.on("vector", vectorPrograms),
    PassRow{"lower-vector-multi-reduction"}
        .on("vector", "vectors").grant(mayReassociate),
    PassRow{"lower-vector-to-from-elements-to-shuffle-tree"}
        .on("vector", "shuffled-elements"),
    PassRow{"convert-vector-to-scf"}
        .on("vector", "vector-transfers", 3)
        .with("target-rank=||1|2 lower-scalable="),
    PassRow{"convert-vector-to-llvm"}
        .on("vector", vectorPrograms, 4)
        .with("force-32bit-vector-indices=false use-vector-alignment= "
              "enable-amx= enable-arm-bf16= enable-arm-i8mm= enable-arm-neon= "
              "enable-arm-sve= enable-x86vector= "
              "vector-contract-lowering=dot|outerproduct|parallelarith "
              "vector-transpose-lowering=eltwise|shuffle1d|shuffle16x16")
        .grant(mayReassociate, "reassociate-fp-reductions")
        .grant({.assumesNarrowIndices = true}, "!force-32bit-vector-indices")
        // LLVM must be told that matrices are stored by rows.
        .grant(mayTrustItsUser, "use-vector-alignment vector-contract-lowering=llvmintr "
                                "vector-transpose-lowering=llvmintr"),
    PassRow{"transform.apply_patterns.vector.lower_multi_reduction"}
        .grant(mayReassociate),
};
// clang-format on

void assay::addVectorPasses(PassTable &table) {
  table.add(passRows);
  table.proxy("transform.apply_conversion_patterns.vector.vector_to_llvm",
              "convert-vector-to-llvm");
}
