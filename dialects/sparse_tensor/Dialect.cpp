#include "dialects/sparse_tensor/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

void assay::registerSparseTensor(Registry &registry) {
  addSparseTensors(registry.table<SemanticsTable>());
  addSparseBuffers(registry.table<SemanticsTable>());
  registry.table<TraitTable>().add(
      Trait::WalksEntries,
      {"sparse_tensor.values", "sparse_tensor.positions",
       "sparse_tensor.foreach", "sparse_tensor.number_of_entries"});
  addSparsePasses(registry.table<PassTable>());
  addSparsePieces(registry.table<GeneratorTable>());
}
