#include "fuzz-targets/scheduling/Traits.h"

#include "llvm/Support/xxhash.h"

using namespace assay;

static Traits kindsOfOp(mlir::ModuleOp program) {
  Traits kinds;
  program->walk([&](mlir::Operation *op) {
    kinds.set(llvm::xxh3_64bits(op->getName().getStringRef()) % kinds.size());
  });
  return kinds;
}

Traits assay::changesBetween(mlir::ModuleOp source, mlir::ModuleOp output) {
  Traits before = kindsOfOp(source), after = kindsOfOp(output);
  return (after & ~before) | (before & ~after) << 1;
}
