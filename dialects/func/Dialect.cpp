#include "dialects/func/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

void assay::registerFunc(Registry &registry) {
  addFuncSemantics(registry.table<SemanticsTable>());

  registry.table<TraitTable>().add(Trait::KeepsUndef, {"func."});

  registry.table<LoweringTable>().dialects.push_back("func");

  auto &generators = registry.table<GeneratorTable>();
  addCallerPieces(generators);
  addCallPieces(generators);
  addStandardVocabulary(generators);

  addFuncReductions(registry.table<ReductionTable>());
}
