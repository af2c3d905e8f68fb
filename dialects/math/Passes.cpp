// The passes of the math dialect.

#include "dialects/math/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"math-expand-ops"}
        .on("math", "math-functions", 2)
        .approximates("math.sinh math.cosh math.tan math.tanh math.asinh math.acosh "
                      "math.atanh math.exp2 math.powf math.fpowi math.rsqrt math.fma"),
    PassRow{"math-extend-to-supported-types"}
        .on("math", "math-functions").approximates("math.*")
        .with("extra-types=|||f16 target-type=f32|f64"),
    PassRow{"math-sincos-fusion"}.on("math", "math-functions"),
    PassRow{"math-uplift-to-fma"}.on("math", "math-functions"),
    PassRow{"convert-math-to-funcs"}
        .on("math", "math-functions").approximates("math.fpowi")
        .with("min-width-of-fpowi-exponent=|1|32"),
    PassRow{"convert-math-to-libm"}
        .on("math", "math-functions").approximates("math.rsqrt math.fma"),
};
// clang-format on

void assay::addMathPasses(PassTable &table) { table.add(passRows); }
