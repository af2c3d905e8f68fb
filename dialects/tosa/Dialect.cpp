#include "dialects/tosa/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/Traits.h"
#include "passes/catalogue/PassTable.h"

static void addTosaLowering(assay::LoweringTable &table) {
  table.dialects.push_back("tosa");
  table.approximated.push_back("tosa.");
  for (const char *pass :
       {"func.func(tosa-optional-decompositions)", "func.func(tosa-to-scf)",
        "tosa-to-mlprogram", "func.func(tosa-to-linalg-named)",
        "func.func(tosa-to-linalg)", "tosa-to-tensor",
        "tosa-to-arith{include-apply-rescale=true}", "func.func(cse)"})
    table.add(assay::LoweringTable::Graphs,
              {.pass = pass,
               .triggers = "tosa.",
               .makes = "linalg.generic math.exp arith.maxnumf scf.for "
                        "tensor.pad affine.apply index.casts"});
}

void assay::registerTosa(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  for (auto add : {addTosaElementwise, addTosaQuantized, addTosaProducts,
                   addTosaReductions, addTosaResize, addTosaLayout,
                   addTosaShapes, addTosaGraphs})
    add(semantics);
  registry.table<TraitTable>().add(Trait::MakesProgress, {"tosa.while_loop"},
                                   mlir::wouldOpBeTriviallyDead);
  registry.table<TraitTable>().add(Trait::Local, {"tosa.variable"});
  addTosaLowering(registry.table<LoweringTable>());
  addTosaPasses(registry.table<PassTable>());
  addTosaPieces(registry.table<GeneratorTable>());
}
