#include "dialects/affine/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/invariants/SyntaxTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerAffine(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addAffineSemantics(semantics);
  addAffineParallelSemantics(semantics);
  addAffineVectorAccesses(semantics);

  addAffineSyntax(registry.table<SyntaxTable>());
  registry.table<TraitTable>().add(Trait::ParallelLoop, {"affine.parallel"});

  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("affine");
  lowering.commonlyMade.push_back("affine.delinearize_index");
  lowering.add(
      LoweringTable::Expressions,
      {"affine-expand-index-ops", "affine.delinearize affine.linearize"});
  lowering.add(
      LoweringTable::Expressions,
      {"lower-affine", "tensor< memref. linalg. affine. vector. scf.forall"});

  addAffinePasses(registry.table<PassTable>());

  addAffinePrograms(registry.table<GeneratorTable>());
}
