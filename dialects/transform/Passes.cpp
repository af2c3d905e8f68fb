// The pass that applies schedules, and general transform ops with liberties.

#include "dialects/transform/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"transform-interpreter"},
    PassRow{"transform.func.cast_and_call transform.scf.take_assumed_branch"}
        .grant(mayTrustItsUser),
};
// clang-format on

void assay::addTransformPasses(PassTable &table) { table.add(passRows); }
