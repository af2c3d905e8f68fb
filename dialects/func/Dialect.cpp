#include "dialects/func/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

void assay::registerFunc(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addFuncSemantics(semantics);
  addFuncReductions(registry.table<ReductionTable>());
}
