#include "dialects/quant/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

void assay::registerQuant(Registry &registry) {
  addQuantSemantics(registry.table<SemanticsTable>());
  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("quant");
  lowering.add(LoweringTable::Graphs,
               {.pass = "func.func(lower-quant-ops)",
                .triggers = "quant.",
                .makes = "linalg.generic shape.shape_of"});
  lowering.add(LoweringTable::Graphs, {"canonicalize", "quant."});
  addQuantPasses(registry.table<PassTable>());
  addQuantPieces(registry.table<GeneratorTable>());
}
