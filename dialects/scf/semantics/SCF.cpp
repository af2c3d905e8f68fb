// The sequential ops of the scf dialect.

#include "dialects/scf/Dialect.h"
#include "oracles/translate/IndexLoop.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

static void translateSCFFor(Translator &t, scf::ForOp op) {
  bool isUnsigned = op.getUnsignedCmp();
  core::Op below = isUnsigned ? core::Op::ULt : core::Op::SLt;
  Scalar upper = t.scalar(op.getUpperBound()), step = stepOf(t, op.getStep());
  Scalar counter = t.copy(t.scalar(op.getLowerBound()));
  Scalars carried = t.copy(t.take(op.getInitArgs()));
  // Whether a loop that never runs needs a positive step is not said.
  auto requirePositiveStep = [&] {
    t.require(t.module.isStrict() ? core::Op::SLt : below,
              t.constant(step.width, 0), step, "a loop's step is not positive");
  };
  if (t.module.isStrict())
    requirePositiveStep();
  t.loopWhile([&] { return t.apply(below, counter, upper); },
              [&] {
                if (!t.module.isStrict())
                  requirePositiveStep();
                t.bind(op.getInductionVar(), counter);
                t.bindAll(op.getRegionIterArgs(), carried);
                t.assign(carried, t.yielded(t.runBlock(*op.getBody())));
                if (t.knownInt(step) != 1)
                  t.overflowIf(t.apply(isUnsigned ? core::Op::UAddOverflows
                                                  : core::Op::SAddOverflows,
                                       counter, step),
                               "a loop's increment overflows");
                t.assign(counter, counter + step);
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
