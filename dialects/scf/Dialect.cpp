#include "dialects/scf/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"
#include "passes/runners/VersionTable.h"
#include "reducer/search/Shape.h"

using namespace assay;

void assay::registerSCF(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addSCFSemantics(semantics);
  addParallelSemantics(semantics);
  addSCFPasses(registry.table<PassTable>());

  auto &newProperties = registry.table<VersionTable>().newProperties;
  newProperties.push_back({"scf.execute_region", "no_inline", 22});
  newProperties.push_back({"scf.for", "unsignedCmp", 22});
  addSCFSignatures(registry.table<ShapeTable>());
}
