#include "dialects/shape/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

void assay::registerShape(Registry &registry) {
  addShapeSemantics(registry.table<SemanticsTable>());
  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("shape");
  for (const char *pass :
       {"func.func(shape-to-shape-lowering)", "convert-shape-constraints",
        "canonicalize", "convert-shape-to-std"})
    lowering.add(LoweringTable::Shapes,
                 {.pass = pass,
                  .triggers = "shape.",
                  .makes = "tensor< scf.for linalg.map"});
  addShapePasses(registry.table<PassTable>());
  addShapePieces(registry.table<GeneratorTable>());
}
