#include "oracles/judge/CaseReport.h"

using namespace assay;

/// Whether an op names a value or a block that the module does not have. Such a
/// module cannot be printed: what it names is null, or may have been freed.
static bool hasDanglingUses(mlir::ModuleOp module) {
  llvm::DenseSet<const void *> known;
  module->walk([&](mlir::Block *block) {
    known.insert(block);
    for (mlir::Value argument : block->getArguments())
      known.insert(argument.getAsOpaquePointer());
    for (mlir::Operation &op : *block)
      for (mlir::Value result : op.getResults())
        known.insert(result.getAsOpaquePointer());
  });
  bool dangles = false;
  module->walk([&](mlir::Operation *op) {
    for (mlir::Value operand : op->getOperands())
      dangles |= !known.contains(operand.getAsOpaquePointer());
    for (mlir::Block *successor : op->getSuccessors())
      dangles |= !known.contains(successor);
  });
  return dangles;
}

CaseReport assay::reportOf(Outcome outcome) {
  CaseReport report{std::move(outcome.judgements), outcome.changed};
  auto print = outcome.run.status == PassRun::Status::Done ? printFaithfully
                                                           : printModule;
  if (isFinding(decisive(report.judgements).verdict))
    report.output = outcome.run.output && !hasDanglingUses(*outcome.run.output)
                        ? print(*outcome.run.output)
                        : std::move(outcome.run.invalidOutput);
  report.stack = std::move(outcome.run.stack);
  return report;
}
