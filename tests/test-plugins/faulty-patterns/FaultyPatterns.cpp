// The pass `faulty-patterns`: one right rewrite pattern, and two wrong ones.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

template <typename To>
static LogicalResult replaceBy(Operation *op, Value left, Value right,
                               PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<To>(op, left, right);
  return success();
}

namespace {

struct CommuteAddition : OpRewritePattern<arith::AddIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(arith::AddIOp op,
                                PatternRewriter &rewriter) const override {
    return replaceBy<arith::AddIOp>(op, op.getRhs(), op.getLhs(), rewriter);
  }
};

struct CommuteSubtraction : OpRewritePattern<arith::SubIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(arith::SubIOp op,
                                PatternRewriter &rewriter) const override {
    return replaceBy<arith::SubIOp>(op, op.getRhs(), op.getLhs(), rewriter);
  }
};

struct ForgetExclusion : OpRewritePattern<arith::XOrIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(arith::XOrIOp op,
                                PatternRewriter &rewriter) const override {
    return replaceBy<arith::OrIOp>(op, op.getLhs(), op.getRhs(), rewriter);
  }
};

struct FaultyPatternsPass : PassWrapper<FaultyPatternsPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyPatternsPass)

  StringRef getArgument() const override { return "faulty-patterns"; }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<CommuteAddition, CommuteSubtraction, ForgetExclusion>(
        &getContext());
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};

} // namespace

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty-patterns", LLVM_VERSION_STRING,
          [] { PassRegistration<FaultyPatternsPass>(); }};
}
