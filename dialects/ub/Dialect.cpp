// The ub dialect.

#include "oracles/native/LoweringTable.h"
#include "oracles/translate/Translator.h"

using namespace mlir;

namespace assay {

void registerUB(Registry &registry) {
  auto &table = registry.table<SemanticsTable>();
  table.op("ub.poison", [](Translator &t, Operation *op) {
    t.bind(op->getResult(0), t.poisonOf(op->getResult(0).getType()));
  });
  table.op("ub.unreachable", [](Translator &t, Operation *) {
    t.undefinedIf(t.boolean(true), "unreachable code is reached");
  });
  registry.table<LoweringTable>().dialects.push_back("ub");
}

} // namespace assay
