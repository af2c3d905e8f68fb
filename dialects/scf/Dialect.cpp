#include "dialects/scf/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "generators/mutation/Mutation.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"
#include "passes/runners/VersionTable.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace assay;

void assay::registerSCF(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addSCFSemantics(semantics);
  addParallelSemantics(semantics);

  auto &traits = registry.table<TraitTable>();
  traits.add(Trait::KeepsUndef, {"scf."});
  traits.add(Trait::ParallelLoop, {"scf.parallel", "scf.forall"});
  // MLIR lets any pass erase an op without effects, once it has no uses.
  traits.add(Trait::MakesProgress, {"scf.while"}, mlir::wouldOpBeTriviallyDead);

  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("scf");
  lowering.commonlyMade.push_back("scf.forall");
  lowering.add(LoweringTable::Parallelism, {"scf-forall-to-for", "scf.forall"});
  // It leaves several blocks in a `memref.alloca_scope`.
  lowering.add(LoweringTable::Regions,
               {.pass = "convert-scf-to-cf", .verifies = false});

  addSCFPasses(registry.table<PassTable>());
  auto &newProperties = registry.table<VersionTable>().newProperties;
  newProperties.push_back({"scf.execute_region", "no_inline", 22});
  newProperties.push_back({"scf.for", "unsignedCmp", 22});

  addSCFPieces(registry.table<GeneratorTable>());
  addSCFMutations(registry.table<MutationTable>());
}
