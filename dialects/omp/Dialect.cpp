#include "dialects/omp/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/translate/ParallelOrder.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

void assay::registerOpenMP(Registry &registry) {
  addOpenMPSemantics(registry.table<SemanticsTable>(),
                     registry.table<AtomicTable>());
  registry.table<TraitTable>().add(Trait::ParallelLoop, {"omp.parallel"});
  addOpenMPPasses(registry.table<PassTable>());
  addOpenMPPieces(registry.table<GeneratorTable>());
}
