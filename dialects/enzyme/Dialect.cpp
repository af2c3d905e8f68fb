#include "dialects/enzyme/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

void assay::registerEnzyme(Registry &registry) {
  addEnzymeSemantics(registry.table<SemanticsTable>());
  addEnzymePasses(registry.table<PassTable>());
  addSweepPieces(registry.table<GeneratorTable>());
  addEnzymeReductions(registry.table<ReductionTable>());
}
