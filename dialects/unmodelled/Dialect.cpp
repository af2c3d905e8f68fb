#include "dialects/unmodelled/Dialect.h"

#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerUnmodelled(Registry &registry) {
  addUnmodelledPasses(registry.table<PassTable>());
}
