#include "dialects/index/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"

using namespace assay;

void assay::registerIndex(Registry &registry) {
  addIndexSemantics(registry.table<SemanticsTable>());
  registry.table<TraitTable>().add(Trait::RoundsAddresses,
                                   {"index.and", "index.remu"});
  registry.table<LoweringTable>().dialects.push_back("index");
  addIndexPieces(registry.table<GeneratorTable>());
}
