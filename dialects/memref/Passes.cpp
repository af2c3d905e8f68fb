// The passes of the memref dialect.

#include "dialects/memref/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

// clang-format off
static constexpr PassRow passRows[] = {
    PassRow{"canonicalize"}
        .on("memref", "buffer-views memref-views owned-buffers deallocations", 3),
    PassRow{"expand-strided-metadata fold-memref-alias-ops flatten-memref"}
        .on("memref", "buffer-views memref-views values buffer-transfers "
                      "narrow-buffers", 3)
        .on("memref", "view-chain", 1,
            "one-shot-bufferize{bufferize-function-boundaries=true},"
            "convert-linalg-to-loops"),
    PassRow{"normalize-memrefs"}
        .on("memref", "buffer-layouts")
        .changes("layouts become the identity"),
    PassRow{"expand-realloc memref-expand bubble-down-memory-space-casts"}
        .on("memref", "buffer-views"),
    PassRow{"memref-emulate-wide-int"}
        .on("memref", "wide-buffers").with("widest-int-supported=32")
        .grant({.widestInteger = 32})
        .changes("a wide integer becomes a vector of its halves"),
};
// clang-format on

void assay::addMemRefPasses(PassTable &table) { table.add(passRows); }
