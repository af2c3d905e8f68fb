#include "dialects/ml_program/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerMLProgram(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addMLProgramSemantics(semantics);
  addMLProgramPasses(registry.table<PassTable>());
}
