// The passes that make and lower OpenMP's ops.

#include "dialects/omp/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"convert-scf-to-openmp"}
        .on("parallel", "parallel-nests parallel-reductions", 4)
        .with("num-threads=|2"),
    PassRow{"convert-openmp-to-llvm"}
        .on("parallel", "parallel-reductions", 1, "convert-scf-to-openmp")
        .changes("memrefs become descriptors"),
    PassRow{"omp-offload-privatization-prepare"}
        .unjudged("it reads the ops of devices, which have no meaning here")
        .on("crashes", "parallel-reductions", 1,
            "convert-scf-to-openmp,convert-to-llvm"),
};
// clang-format on

void assay::addOpenMPPasses(PassTable &table) { table.add(passRows); }
