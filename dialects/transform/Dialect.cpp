#include "dialects/transform/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerTransform(Registry &registry) {
  auto &traits = registry.table<TraitTable>();
  traits.add(Trait::Schedule, {"transform."});
  traits.add(Trait::Schedule, {"builtin.module"}, [](mlir::Operation *op) {
    return op->hasAttr("transform.with_named_sequence");
  });
  addTransformPasses(registry.table<PassTable>());
  auto &generators = registry.table<GeneratorTable>();
  addProgramSteps(generators);
  addStructuredSteps(generators);
}
