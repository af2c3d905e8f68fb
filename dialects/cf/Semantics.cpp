// The cf dialect.

#include "dialects/cf/Dialect.h"
#include "oracles/translate/Endings.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace assay;
using namespace mlir;

void assay::addControlFlowSemantics(SemanticsTable &table) {
  table.op<cf::BranchOp>([](Translator &t, cf::BranchOp op) {
    t.branch(op.getDest(), t.yielded(op));
  });
  table.op<cf::CondBranchOp>([](Translator &t, cf::CondBranchOp op) {
    t.ifThen(t.scalar(op.getCondition()), [&] {
      t.branch(op.getTrueDest(), t.take(op.getTrueDestOperands()));
    });
    t.branch(op.getFalseDest(), t.take(op.getFalseDestOperands()));
  });
  table.op<cf::SwitchOp>([](Translator &t, cf::SwitchOp op) {
    Scalar flag = t.scalar(op.getFlag());
    if (DenseIntElementsAttr values = op.getCaseValuesAttr())
      for (auto [index, value] : llvm::enumerate(values))
        t.ifThen(t.eq(flag, t.constant(value)), [&, index = index] {
          t.branch(op.getCaseDestinations()[index],
                   t.take(op.getCaseOperands(static_cast<unsigned>(index))));
        });
    t.branch(op.getDefaultDestination(), t.take(op.getDefaultOperands()));
  });
  table.op<cf::AssertOp>([](Translator &t, cf::AssertOp op) {
    abortIf(t, ~t.scalar(op.getArg()), "an assertion fails");
  });
}
