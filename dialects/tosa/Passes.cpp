// The passes of the TOSA dialect.

#include "dialects/tosa/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}
        .on("tosa", "tosa tosa tosa-plain tosa-layouts tosa-constants "
                    "tosa-padded-layers tosa-transposes tosa-vague", 14),
    PassRow{"tosa-to-linalg"}
        .on("tosa", "tosa-plain", 10, "tosa-to-scf,tosa-to-linalg-named")
        .with("disable-tosa-decompositions= aggressive-reduce-constant="),
    PassRow{"tosa-to-linalg-named"}.on("tosa", "tosa-layers", 6),
    PassRow{"tosa-to-tensor"}.on("tosa", "tosa-layouts", 2),
    PassRow{"tosa-to-arith"}
        .on("tosa", "tosa-plain", 2, "tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg")
        .with("include-apply-rescale=true"),
    PassRow{"tosa-to-scf"}.on("tosa", "tosa-flow"),
    PassRow{"tosa-to-mlprogram"}.on("tosa", "tosa-variables"),
    PassRow{"tosa-layerwise-constant-fold"}.on("tosa", "tosa-constants", 3),
    PassRow{"tosa-optional-decompositions"}.on("tosa", "tosa-layers", 3),
    PassRow{"tosa-reduce-transposes"}.on("tosa", "tosa-transposes", 2),
    PassRow{"tosa-infer-shapes"}.on("tosa", "tosa-vague", 3),
    PassRow{"tosa-make-broadcastable"}.on("tosa", "tosa-constants"),
    PassRow{"tosa-arith-const-to-tosa-const"}.on("tosa", "tensor-arithmetic"),
    PassRow{"tosa-convert-integer-type-to-signless"}
        .on("tosa", "tosa-unsigned")
        .changes("unsigned elements become signless"),
    // Their user promises that the values fit.
    PassRow{"tosa-narrow-i64-to-i32 tosa-narrow-f64-to-f32"}
        .on("tosa", "tosa-wide").with("convert-function-boundaries=")
        .grant(mayTrustItsUser),
    PassRow{"tosa-validate"}
        .unjudged("it only checks the program")
        .on("crashes", "tosa tosa-flow tosa-variables", 1,
            "tosa-attach-target{profiles=pro_int,pro_fp "
            "extensions=int16,bf16,fft,variable,controlflow,doubleround}"),
};
// clang-format on

void assay::addTosaPasses(PassTable &table) {
  table.add(passRows);
  table.proxy("tosa-to-linalg-pipeline",
              "tosa-optional-decompositions tosa-to-linalg");
}
