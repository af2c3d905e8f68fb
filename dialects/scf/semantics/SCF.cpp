// The sequential ops of the scf dialect.

#include "dialects/scf/Dialect.h"
#include "dialects/scf/semantics/Step.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

Scalar assay::stepOf(Translator &t, Value step) {
  if (auto product = step.getDefiningOp<arith::MulIOp>();
      product && !t.module.isStrict())
    t.overflowIf(t.apply(core::Op::SMulOverflows, t.scalar(product.getLhs()),
                         t.scalar(product.getRhs())),
                 "a loop's increment overflows", /*wraps=*/true);
  return t.scalar(step);
}

static void translateSCFFor(Translator &t, scf::ForOp op) {
  core::Range range{t.scalar(op.getLowerBound()), t.scalar(op.getUpperBound()),
                    stepOf(t, op.getStep())};
  range.flags = op.getUnsignedCmp() ? core::Unsigned : 0;
  range.checksLast = true;
  Scalars carried = t.copy(t.take(op.getInitArgs()));
  // Whether a loop that never runs needs a positive step is not said.
  if (t.module.isStrict())
    t.requirePositiveStep(range.step);
  t.loop(range, [&](Scalar index) {
    if (!t.module.isStrict())
      t.requirePositiveStep(range.step, op.getUnsignedCmp());
    t.bind(op.getInductionVar(), index);
    t.bindAll(op.getRegionIterArgs(), carried);
    t.assign(carried, t.yielded(t.runBlock(*op.getBody())));
  });
  t.bindAll(op.getResults(), carried);
}

static void translateSCFWhile(Translator &t, scf::WhileOp op) {
  Scalars carried = t.copy(t.take(op.getInits())), forwarded;
  t.loopWhile(
      [&] {
        t.bindAll(op.getBeforeArguments(), carried);
        forwarded = t.yielded(t.runBlock(*op.getBeforeBody()));
        Scalar condition = forwarded.front();
        forwarded.erase(forwarded.begin());
        return condition;
      },
      [&] {
        t.bindAll(op.getAfterArguments(), forwarded);
        t.assign(carried, t.yielded(t.runBlock(*op.getAfterBody())));
      });
  t.bindAll(op.getResults(), forwarded);
}

static void translateSCFSwitch(Translator &t, scf::IndexSwitchOp op) {
  Scalar selector = t.scalar(op.getArg());
  Scalars results = t.variables(op.getResultTypes());
  core::Target end = t.newTarget();
  auto run = [&](Region &region) {
    t.assign(results, t.runRegion(region, {}, op.getResultTypes()));
    t.jump(end);
  };
  for (auto [index, value] : llvm::enumerate(op.getCases()))
    t.ifThen(t.eq(selector, t.i64(value)),
             [&, index = index] { run(op.getCaseRegions()[index]); });
  run(op.getDefaultRegion());
  t.place(end);
  t.bindAll(op.getResults(), results);
}

void assay::addSCFSemantics(SemanticsTable &table) {
  table.yield("scf.yield");
  table.yield("scf.condition");
  table.op<scf::ForOp>(translateSCFFor);
  table.op<scf::WhileOp>(translateSCFWhile);
  table.op<scf::IfOp>([](Translator &t, scf::IfOp op) {
    t.runEitherRegion(op, t.scalar(op.getCondition()));
  });
  table.op<scf::IndexSwitchOp>(translateSCFSwitch);
  table.op<scf::ExecuteRegionOp>([](Translator &t, scf::ExecuteRegionOp op) {
    t.bindAll(op.getResults(),
              t.runRegion(op.getRegion(), {}, op.getResultTypes()));
  });
}
