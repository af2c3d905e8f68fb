#include "dialects/llvm/Dialect.h"

#include "oracles/judge/IsolatedJudge.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/PassTable.h"
#include "passes/ir/Surgery.h"
#include "passes/runners/VersionTable.h"
#include "reducer/reductions/Reduction.h"
#include "reducer/search/Shape.h"

using namespace assay;

void assay::registerLLVM(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addLLVMSemantics(semantics);
  addLLVMPasses(registry.table<PassTable>());
  addLLVMVersions(registry.table<VersionTable>());
  addLLVMReductions(registry.table<ReductionTable>(),
                    registry.table<EditTable>());

  addLLVMSignatures(registry.table<ShapeTable>());
  registry.table<NamedTypes>().prefixes.push_back("struct<\"");
}
