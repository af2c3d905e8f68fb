#include "dialects/math/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerMath(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addMathSemantics(semantics);
}
