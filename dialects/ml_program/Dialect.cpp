#include "dialects/ml_program/Dialect.h"

#include "generators/builder/GeneratorTable.h"
#include "oracles/native/LoweringTable.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::registerMLProgram(Registry &registry) {
  addMLProgramSemantics(registry.table<SemanticsTable>());
  registry.table<LoweringTable>().dialects.push_back("ml_program");
  addMLProgramPasses(registry.table<PassTable>());
  addMLProgramPieces(registry.table<GeneratorTable>());
}
