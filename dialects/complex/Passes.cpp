// The passes of the complex dialect.

#include "dialects/complex/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::addComplexPasses(PassTable &table) {
  table.add(PassRow{"convert-complex-to-standard convert-complex-to-libm"}
                .on("math", "complex", 2)
                .approximates("complex.mul"));
}
