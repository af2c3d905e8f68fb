#include "dialects/enzyme/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"
#include "reducer/reductions/Reduction.h"
#include "reducer/search/Shape.h"

using namespace assay;

void assay::registerEnzyme(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addEnzymeSemantics(semantics);
  addEnzymePasses(registry.table<PassTable>());
  addEnzymeReductions(registry.table<ReductionTable>());
  addEnzymeSignatures(registry.table<ShapeTable>());
}
