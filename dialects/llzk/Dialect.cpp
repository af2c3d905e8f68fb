#include "dialects/llzk/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerLLZK(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addArraySemantics(semantics);
  addFeltSemantics(semantics);
}
