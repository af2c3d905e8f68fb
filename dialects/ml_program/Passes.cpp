// The passes of the ml_program dialect.

#include "dialects/ml_program/Dialect.h"
#include "passes/catalogue/PassTable.h"

using namespace assay;

void assay::addMLProgramPasses(PassTable &table) {
  table.add(
      PassRow{"mlprogram-pipeline-globals"}.on("dataflow", "tensor-globals"));
}
