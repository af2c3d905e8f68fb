#include "dialects/linalg/Dialect.h"

#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"
#include "passes/ir/Surgery.h"
#include "passes/runners/VersionTable.h"
#include "reducer/reductions/Reduction.h"
#include "reducer/search/Shape.h"

using namespace assay;

void assay::registerLinalg(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addLinalgSemantics(semantics);
  addLinalgAggregateSemantics(semantics);
  addLinalgPasses(registry.table<PassTable>());

  registry.table<VersionTable>().respellings.push_back(
      {"transform.structured.tile_reduction_using_for", "tile_sizes = [*]",
       "tile_sizes = array<i64: *>", 21});
  addScheduleReductions(registry.table<ReductionTable>());
  addLinalgReductions(registry.table<ReductionTable>(),
                      registry.table<EditTable>());

  addLinalgSignatures(registry.table<ShapeTable>(),
                      registry.table<SignatureTable>());
}
