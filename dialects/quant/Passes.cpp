// The passes of the quant dialect.

#include "dialects/quant/Dialect.h"
#include "passes/catalogue/PassTable.h"

void assay::addQuantPasses(PassTable &table) {
  table.add({PassRow{"lower-quant-ops"}.on("math", "quantized", 2),
             PassRow{"normalize-quant-types strip-func-quant-types"}.on(
                 "math", "quantized")});
}
