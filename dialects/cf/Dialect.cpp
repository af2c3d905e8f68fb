#include "dialects/cf/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "generators/mutation/Mutation.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

void assay::registerControlFlow(Registry &registry) {
  addControlFlowSemantics(registry.table<SemanticsTable>());
  registry.table<TraitTable>().add(Trait::KeepsUndef, {"cf."});
  registry.table<LoweringTable>().dialects.push_back("cf");
  addBranchPieces(registry.table<GeneratorTable>());
  addBranchMutations(registry.table<MutationTable>());
  addControlFlowReductions(registry.table<ReductionTable>());
}
