#include "dialects/tensor/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerTensor(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addTensorSemantics(semantics);
  addTensorSubsetSemantics(semantics);
  addTensorPasses(registry.table<PassTable>());
}
