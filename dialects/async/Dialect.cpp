#include "dialects/async/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

void assay::registerAsync(Registry &registry) {
  addAsyncSemantics(registry.table<SemanticsTable>());
  addAsyncPasses(registry.table<PassTable>());
  addAsyncPieces(registry.table<GeneratorTable>());
}
