#include "dialects/unmodelled/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerUnmodelled(Registry &registry) {
  addUnmodelledPasses(registry.table<PassTable>());
  addUnmodelledPieces(registry.table<GeneratorTable>());
}
