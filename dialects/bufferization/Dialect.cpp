#include "dialects/bufferization/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerBufferization(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addBufferizationSemantics(semantics);
}
