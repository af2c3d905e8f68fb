#include "dialects/math/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerMath(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addMathSemantics(semantics);
  addMathPasses(registry.table<PassTable>());
}
