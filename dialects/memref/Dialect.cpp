#include "dialects/memref/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerMemRef(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addMemRefSemantics(semantics);
  addMemRefViewSemantics(semantics);
  addMemRefPasses(registry.table<PassTable>());
}
