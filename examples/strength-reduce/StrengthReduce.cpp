// The pass `strength-reduce`, which turns products and quotients by a power of
// two into shifts. It has a bug on purpose: docs/tutorial.md finds and fixes
// it.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

/// The k for which `value` is the scalar constant 2^k, or else -1.
static int exponentOf(Value value) {
  APInt number;
  if (!value.getType().isInteger() ||
      !matchPattern(value, m_ConstantInt(&number)) || number.isNegative())
    return -1;
  return number.exactLogBase2();
}

namespace {

struct MulToShift : OpRewritePattern<arith::MulIOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::MulIOp op,
                                PatternRewriter &b) const override {
    int k = exponentOf(op.getRhs());
    if (k < 0)
      return failure();
    Value shift = arith::ConstantIntOp::create(b, op.getLoc(), op.getType(), k);
    b.replaceOpWithNewOp<arith::ShLIOp>(op, op.getLhs(), shift);
    return success();
  }
};

struct DivToShift : OpRewritePattern<arith::DivSIOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::DivSIOp op,
                                PatternRewriter &b) const override {
    int k = exponentOf(op.getRhs());
    if (k < 0)
      return failure();
    Location loc = op.getLoc();
    Value x = op.getLhs();
    Value shift = arith::ConstantIntOp::create(b, loc, op.getType(), k);
    b.replaceOpWithNewOp<arith::ShRSIOp>(op, x, shift);
    return success();
  }
};

struct StrengthReduce : PassWrapper<StrengthReduce, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StrengthReduce)

  StringRef getArgument() const override { return "strength-reduce"; }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<MulToShift, DivToShift>(&getContext());
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "shifts", "1",
          [] { PassRegistration<StrengthReduce>(); }};
}
