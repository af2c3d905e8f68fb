#include "dialects/gpu/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

void assay::registerGPU(Registry &registry) {
  addGPUSemantics(registry.table<SemanticsTable>());
  auto &traits = registry.table<TraitTable>();
  traits.add(Trait::ParallelLoop, {"gpu.launch", "gpu.func"});
  traits.add(Trait::DeviceModule, {"gpu.module"});
  addGPUPasses(registry.table<PassTable>());
  addGPUPieces(registry.table<GeneratorTable>());
}
