#include "dialects/linalg/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/invariants/SyntaxTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"
#include "passes/ir/Surgery.h"
#include "passes/runners/VersionTable.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

void assay::registerLinalg(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addLinalgSemantics(semantics);
  addLinalgAggregateSemantics(semantics);

  // The first question about the maps of an op fills it.
  registry.table<SyntaxTable>().caches.push_back(
      "linalg.memoized_indexing_maps");
  addLinalgTraits(registry.table<TraitTable>());

  addLinalgLowering(registry.table<LoweringTable>());

  addLinalgPasses(registry.table<PassTable>());
  registry.table<VersionTable>().respellings.push_back(
      {"transform.structured.tile_reduction_using_for", "tile_sizes = [*]",
       "tile_sizes = array<i64: *>", 21});

  auto &generators = registry.table<GeneratorTable>();
  addNamedOpPieces(generators);
  addLinalgOverwrites(generators);
  addLinalgPrograms(generators);
  addStructuredPieces(generators);
  addUnstructuredPieces(generators);
  addChainViews(generators);

  addScheduleReductions(registry.table<ReductionTable>());
  addLinalgReductions(registry.table<ReductionTable>(),
                      registry.table<EditTable>());
}
