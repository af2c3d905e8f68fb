// The cf dialect.

#include "dialects/cf/Dialect.h"
#include "oracles/translate/outside/Endings.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace assay;
using namespace mlir;

void assay::addControlFlowSemantics(SemanticsTable &table) {
  table.op<cf::BranchOp>(
      [](Translator &t, cf::BranchOp op) { t.branch(op, 0); });
  table.op<cf::CondBranchOp>([](Translator &t, cf::CondBranchOp op) {
    t.branch(op, 0, t.scalar(op.getCondition()));
    t.branch(op, 1);
  });
  table.op<cf::SwitchOp>([](Translator &t, cf::SwitchOp op) {
    // The verifier allows it, and nothing says which of them wins.
    if (DenseIntElementsAttr cases = op.getCaseValuesAttr();
        cases && llvm::DenseSet<APInt>(cases.begin(), cases.end()).size() <
                     static_cast<size_t>(cases.size()))
      t.unsupported("a cf.switch with two cases for one value");
    t.branchOn(op, t.scalar(op.getFlag()), op.getCaseValuesAttr());
  });
  table.op<cf::AssertOp>([](Translator &t, cf::AssertOp op) {
    abortIf(t, ~t.scalar(op.getArg()), "an assertion fails");
  });
}
