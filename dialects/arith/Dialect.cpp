#include "dialects/arith/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerArith(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addArithSemantics(semantics);
}
