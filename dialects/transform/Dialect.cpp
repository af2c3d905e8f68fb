#include "dialects/transform/Dialect.h"

#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerTransform(Registry &registry) {
  addTransformPasses(registry.table<PassTable>());
}
