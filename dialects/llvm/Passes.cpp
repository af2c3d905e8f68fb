// The passes on the way to the llvm dialect, and in it. `index` keeps 64 bits.

#include "dialects/llvm/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

static constexpr llvm::StringRef
    lowered = "convert-scf-to-cf,arith-expand,expand-strided-metadata,"
              "lower-affine,convert-to-llvm,reconcile-unrealized-casts",
    inexactInLLVM = "math.expm1 math.log1p math.rsqrt math.fpowi complex.mul",
    lowersSignatures = "memrefs become descriptors or bare pointers";

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}
        .on("lowering", "lowerable", 1, lowered),
    PassRow{"convert-arith-to-llvm"}
        .on("lowering", "lowerable arithmetic vectors", 2),
    PassRow{"convert-index-to-llvm"}.on("lowering", "indices"),
    PassRow{"convert-ub-to-llvm"}.on("lowering", "math-functions"),
    PassRow{"convert-cf-to-llvm"}.on("lowering", "graphs"),
    PassRow{"convert-math-to-llvm"}
        .on("lowering", "math-functions").approximates(inexactInLLVM),
    PassRow{"convert-complex-to-llvm"}
        .on("lowering", "complex")
        .on("lowering", "complex", 1, "convert-complex-to-standard")
        .approximates("complex.mul"),
    PassRow{"finalize-memref-to-llvm"}
        .on("lowering", "values buffer-views memref-views", 2,
            "expand-realloc,expand-strided-metadata")
        .with("use-generic-functions="),
    PassRow{"convert-func-to-llvm"}
        .on("lowering", "twin-functions buffer-layouts")
        .needs("for bare pointers, arguments have static sizes and no layout")
        .changes(lowersSignatures),
    PassRow{"convert-to-llvm"}
        .on("lowering", "lowerable calls buffer-views", 2,
            "expand-realloc,expand-strided-metadata,lower-affine,"
            "convert-scf-to-cf,arith-expand")
        .approximates(inexactInLLVM).changes(lowersSignatures),
    PassRow{"reconcile-unrealized-casts"}
        .on("lowering", "indices", 1,
            "convert-index-to-llvm,convert-arith-to-llvm"),
    PassRow{"llvm-legalize-for-export"}
        .on("lowering", "llvm-slots").on("lowering", "graphs", 1, lowered),
    PassRow{"llvm-optimize-for-nvvm-target"}
        .on("lowering", "math-functions", 1, "convert-arith-to-llvm")
        .approximates("llvm.fdiv"),
    PassRow{"llvm-request-c-wrappers"}
        .on("lowering", "calls").changes("functions get an attribute"),
    PassRow{"llvm-use-default-visibility"}.on("lowering", "llvm-slots"),
    PassRow{"llvm-add-comdats"}.on("lowering", "linkonce-functions"),
};
// clang-format on

/// Every lowering to LLVM has this option, which promises narrow indices.
static void grantForIndexWidth(Liberties &liberties, const PassUse &use) {
  unsigned width = use.numberOption("index-bitwidth", 0);
  liberties.trustsItsUser |= width > 0 && width < 64;
}

void assay::addLLVMPasses(PassTable &table) {
  table.add(passRows);
  table.rules.push_back(grantForIndexWidth);
  table.proxy("transform.apply_conversion_patterns.dialect_to_llvm",
              "convert-to-llvm");
  table.proxy("test-lower-to-llvm", "convert-vector-to-llvm convert-to-llvm");
}
