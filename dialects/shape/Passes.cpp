// The passes of the shape dialect.

#include "dialects/shape/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}.on("shapes", "shapes", 3),
    PassRow{"convert-shape-to-std"}
        .on("shapes", "shapes", 3, "<|shape-to-shape-lowering>"),
    PassRow{"convert-shape-constraints shape-to-shape-lowering "
            "outline-shape-computation"}
        .on("shapes", "shapes"),
    PassRow{"remove-shape-constraints"}
        .on("shapes", "shapes").grant(mayTrustItsUser),
};
// clang-format on

void assay::addShapePasses(PassTable &table) { table.add(passRows); }
