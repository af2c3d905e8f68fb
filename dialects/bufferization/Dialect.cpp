#include "dialects/bufferization/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerBufferization(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addBufferizationSemantics(semantics);
  addBufferizationPasses(registry.table<PassTable>());
}
