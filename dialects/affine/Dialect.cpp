#include "dialects/affine/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerAffine(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addAffineSemantics(semantics);
  addDmaSemantics(semantics);
}
