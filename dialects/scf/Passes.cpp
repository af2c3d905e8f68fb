// The passes of the scf dialect.

#include "dialects/scf/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}
        .on("loops", "for-nests parallel-nests forall-nests scf-loops", 2),
    PassRow{"scf-for-loop-peeling"}
        .on("loops", "for-nests scalar-loops scf-loops", 3),
    PassRow{"scf-for-loop-range-folding"}
        .on("loops", "scalar-loops scf-loops", 2),
    PassRow{"scf-for-loop-specialization scf-for-loop-canonicalization"}
        .on("loops", "for-nests"),
    PassRow{"scf-for-to-while"}.on("loops", "for-nests scalar-loops scf-loops"),
    PassRow{"scf-forall-to-for scf-forall-to-parallel"}
        .on("loops", "forall-nests"),
    PassRow{"scf-parallel-for-to-nested-fors scf-parallel-loop-specialization"}
        .on("loops", "parallel-nests"),
    PassRow{"scf-parallel-loop-fusion"}.on("loops", "parallel-nests", 3),
    PassRow{"scf-parallel-loop-tiling"}
        .with("parallel-loop-tile-sizes=2|2,3|4,1,2"),
    PassRow{"convert-scf-to-cf"}
        .on("loops", "for-nests parallel-nests forall-nests scalar-loops "
                     "scf-loops", 2),
    PassRow{"lift-cf-to-scf"}
        .on("loops", "graphs").needs("every block is reachable"),
};
// clang-format on

void assay::addSCFPasses(PassTable &table) { table.add(passRows); }
