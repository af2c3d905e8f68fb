// The passes that lower to EmitC.

#include "dialects/emitc/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"convert-arith-to-emitc"}.on("emitc", "c-arithmetic", 6),
    PassRow{"convert-func-to-emitc convert-scf-to-emitc convert-to-emitc"}
        .on("emitc", "c-statements", 2),
    PassRow{"convert-math-to-emitc"}.on("emitc", "math-functions"),
    PassRow{"convert-memref-to-emitc"}.on("emitc", "c-statements values"),
    PassRow{"form-expressions"}
        .on("emitc", "c-arithmetic c-statements", 2, "convert-to-emitc"),
    PassRow{"wrap-emitc-func-in-class"}
        .unjudged("it gives classes, which have no meaning here")
        .on("crashes", "c-statements", 1, "convert-to-emitc"),
};
// clang-format on

void assay::addEmitCPasses(PassTable &table) { table.add(passRows); }
