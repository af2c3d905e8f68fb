#include "dialects/cf/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

void assay::registerControlFlow(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addControlFlowSemantics(semantics);
  addControlFlowReductions(registry.table<ReductionTable>());
}
