#include "dialects/complex/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerComplex(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addComplexSemantics(semantics);
  addComplexPasses(registry.table<PassTable>());
}
