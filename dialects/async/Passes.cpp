// The passes of the async dialect.

#include "dialects/async/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

#define TO_RUNTIME "async-func-to-async-runtime,async-to-async-runtime"

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"async-parallel-for"}
        .on("parallel", "parallel-nests", 3)
        .with("num-workers=|2|-1 min-task-size=1|1|3|"),
    PassRow{"async-func-to-async-runtime"}.on("parallel", "tasks"),
    PassRow{"async-to-async-runtime"}
        .on("parallel", "tasks", 1, "async-func-to-async-runtime")
        .on("parallel", "parallel-nests", 1, "async-parallel-for"),
    PassRow{"async-runtime-ref-counting"}
        .on("parallel", "tasks", 1, TO_RUNTIME)
        .needs("no references are counted yet"),
    // Its user promises that each token is awaited once.
    PassRow{"async-runtime-policy-based-ref-counting"}
        .on("parallel", "tasks", 1, TO_RUNTIME).grant(mayTrustItsUser),
    PassRow{"async-runtime-ref-counting-opt"}
        .on("parallel", "tasks", 1, TO_RUNTIME ",async-runtime-ref-counting"),
    PassRow{"convert-async-to-llvm"}
        .unjudged("it gives LLVM's coroutines, which have no meaning here")
        .on("crashes", "tasks", 1, TO_RUNTIME ",async-runtime-ref-counting"),
};
// clang-format on

#undef TO_RUNTIME

void assay::addAsyncPasses(PassTable &table) { table.add(passRows); }
