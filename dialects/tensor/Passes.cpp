// The passes of the tensor dialect.

#include "dialects/tensor/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"fold-tensor-subset-ops"}
        .on("linalg", "view-chain tensor-updates tensor-views tensor-transfers",
            3),
    PassRow{"reify-result-shapes"}.on("linalg", "tensor-dims"),
    PassRow{"resolve-ranked-shaped-type-result-dims "
            "resolve-shaped-type-result-dims"}
        .on("linalg", "tensor-dims"),
};
// clang-format on

void assay::addTensorPasses(PassTable &table) { table.add(passRows); }
