#include "dialects/builtin/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

void assay::registerBuiltin(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addBuiltinSemantics(semantics);
  addBuiltinPasses(registry.table<PassTable>());
  addBuiltinReductions(registry.table<ReductionTable>());
}
