#include "dialects/vector/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerVector(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addPrintingSemantics(semantics);
  addVectorSemantics(semantics);
  addVectorArithmeticSemantics(semantics);
  addVectorMemorySemantics(semantics);
  addVectorPasses(registry.table<PassTable>());
}
