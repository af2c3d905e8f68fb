#include "fuzz-targets/scheduling/Traits.h"

#include "llvm/Support/xxhash.h"

using namespace assay;

static size_t bitOf(mlir::OperationName kind) {
  return llvm::xxh3_64bits(kind.getStringRef()) % Traits().size();
}

Traits assay::kindsOfOp(mlir::ModuleOp program) {
  Traits kinds;
  program->walk([&](mlir::Operation *op) { kinds.set(bitOf(op->getName())); });
  return kinds;
}

Traits assay::changesBetween(mlir::ModuleOp source, mlir::ModuleOp output) {
  Traits before = kindsOfOp(source), after = kindsOfOp(output);
  return (after & ~before) | (before & ~after) << 1;
}

Traits assay::kindsRemoved(mlir::ModuleOp source, mlir::ModuleOp output) {
  llvm::SmallDenseMap<mlir::OperationName, int, 32> losses;
  source->walk([&](mlir::Operation *op) { ++losses[op->getName()]; });
  if (output)
    output->walk([&](mlir::Operation *op) { --losses[op->getName()]; });
  Traits kinds;
  for (auto [kind, count] : losses)
    kinds[bitOf(kind)] = kinds[bitOf(kind)] || count > 0;
  return kinds.any() ? kinds : kindsOfOp(source);
}
