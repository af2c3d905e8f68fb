#include "dialects/scf/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerSCF(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addSCFSemantics(semantics);
  addParallelSemantics(semantics);
}
