#include "dialects/enzyme/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerEnzyme(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addEnzymeSemantics(semantics);
}
