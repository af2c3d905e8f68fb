#include "dialects/affine/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"
#include "reducer/search/Shape.h"

using namespace assay;

void assay::registerAffine(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addAffineSemantics(semantics);
  addDmaSemantics(semantics);
  addAffinePasses(registry.table<PassTable>());
  addAffineSignatures(registry.table<ShapeTable>());
}
