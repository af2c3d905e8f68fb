#include "dialects/tensor/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerTensor(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addTensorSemantics(semantics);
  addTensorSubsetSemantics(semantics);

  auto &traits = registry.table<TraitTable>();
  traits.add(Trait::WatchesItsReads,
             {"tensor.dim", "tensor.extract", "tensor.extract_slice"});
  traits.add(Trait::InsertsInParallel, {"tensor.parallel_insert_slice"});

  registry.table<LoweringTable>().dialects.push_back("tensor");

  addTensorPasses(registry.table<PassTable>());

  addTensorPieces(registry.table<GeneratorTable>());
}
