#include "dialects/emitc/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

void assay::registerEmitC(Registry &registry) {
  addEmitCOperators(registry.table<SemanticsTable>());
  addEmitCStatements(registry.table<SemanticsTable>());
  using mlir::Operation;
  auto &traits = registry.table<TraitTable>();
  traits.add(Trait::Local, {"emitc.global"},
             [](Operation *op) { return op->hasAttr("static_specifier"); });
  traits.add(Trait::Constant, {"emitc.global"},
             [](Operation *op) { return op->hasAttr("const_specifier"); });
  addEmitCPasses(registry.table<PassTable>());
  addEmitCPieces(registry.table<GeneratorTable>());
}
