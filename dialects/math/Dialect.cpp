#include "dialects/math/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerMath(Registry &registry) {
  addMathSemantics(registry.table<SemanticsTable>());
  auto &lowering = registry.table<LoweringTable>();
  lowering.dialects.push_back("math");
  lowering.approximated.push_back("math.expm1 math.fpowi");
  for (const LoweringTable::Step &step :
       std::initializer_list<LoweringTable::Step>{
           {"convert-math-to-funcs", "math.ipowi math.fpowi"},
           {"math-expand-ops{ops=clampf}", "math.clampf"},
           {"convert-math-to-llvm{approximate-log1p=false}",
            "math. complex. linalg."},
           {"convert-math-to-libm", "math. complex. linalg."}})
    lowering.add(LoweringTable::Functions, step);
  addMathPasses(registry.table<PassTable>());
  addMathPieces(registry.table<GeneratorTable>());
}
