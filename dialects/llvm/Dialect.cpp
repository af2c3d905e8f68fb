#include "dialects/llvm/Dialect.h"

#include "oracles/translate/SemanticsTable.h"

using namespace assay;

void assay::registerLLVM(Registry &registry) {
  auto &semantics = registry.table<SemanticsTable>();
  addLLVMSemantics(semantics);
}
