#include "dialects/builtin/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerBuiltin(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addBuiltinSemantics(semantics);
}
