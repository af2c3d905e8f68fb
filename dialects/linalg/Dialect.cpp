#include "dialects/linalg/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerLinalg(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addLinalgSemantics(semantics);
  addLinalgAggregateSemantics(semantics);
}
