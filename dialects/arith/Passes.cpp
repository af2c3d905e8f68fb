// The passes of the arith dialect.

#include "dialects/arith/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"int-range-optimizations"}
        .on("dataflow", "ranges ranges scf-loops affine-arithmetic vectors", 4),
    PassRow{"arith-unsigned-when-equivalent"}.on("dataflow", "ranges", 2),
    PassRow{"arith-int-range-narrowing"}
        .on("dataflow", "ranges", 3)
        .with("int-bitwidths-supported=32|8,16,32|8|16,64"),
    PassRow{"arith-expand"}
        .on("math", "arithmetic float-casts", 3).on("lowering", "lowerable")
        .with("include-bf16=true|true| include-f4e2m1=true|true| "
              "include-f8e8m0=true|true|"),
    PassRow{"arith-emulate-wide-int"}
        .on("math", "wide-integers", 2).with("widest-int-supported=32")
        .grant({.widestInteger = 32})
        .changes("a wide integer becomes a vector of its halves"),
    PassRow{"arith-emulate-unsupported-floats"}
        .on("math", "math-functions").approximates("arith.*f math.* vector.*")
        .with("source-types=f16,bf16 target-type=f32|f64"),
};
// clang-format on

void assay::addArithPasses(PassTable &table) { table.add(passRows); }
