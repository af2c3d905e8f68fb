#include "dialects/index/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerIndex(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addIndexSemantics(semantics);
}
