#include "dialects/builtin/Dialect.h"

#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerBuiltin(Registry &registry) {
  addBuiltinSemantics(registry.table<SemanticsTable>());
  registry.table<TraitTable>().add(Trait::KeepsUndef, {"builtin."});
  registry.table<LoweringTable>().dialects.push_back("builtin");
  addBuiltinPasses(registry.table<PassTable>());
}
