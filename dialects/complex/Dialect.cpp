#include "dialects/complex/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerComplex(Registry &registry) {
  addComplexSemantics(registry.table<SemanticsTable>());
  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("complex");
  lowering.approximated.push_back("complex.");
  lowering.add(LoweringTable::Expressions,
               {"convert-complex-to-standard", "complex."});
  addComplexPasses(registry.table<PassTable>());
  addComplexPieces(registry.table<GeneratorTable>());
}
