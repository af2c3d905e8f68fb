// The pass `faulty-patterns`: one right rewrite pattern, and two wrong ones.
// The target `planted` gives it programs that meet each wrong one often.

#include "include/mlir-assay/Generators.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;
using namespace assay::plugin;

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

/// A chain of sums and products, each computed twice for `cse` to remove. Two
/// programs in five end in a difference, and two in an exclusive or.
static std::string buildChain(Choices &choices, ModuleOp module) {
  module.getContext()->loadDialect<arith::ArithDialect, func::FuncDialect>();
  auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  Type type = b.getIntegerType(choices.pick({8, 32, 64}));
  auto f =
      func::FuncOp::create(b, "f", b.getFunctionType({type, type, type}, type));
  b.setInsertionPointToEnd(f.addEntryBlock());
  Value last = f.getArgument(0);
  auto combine = [&](StringRef name, Value other) {
    return b
        .mlir::OpBuilder::create(
            OperationState(b.getLoc(), name, {last, other}, type))
        ->getResult(0);
  };
  for (int64_t left = choices.between(1, 6); left > 0; --left) {
    StringRef name = choices.pick({"arith.addi", "arith.muli"});
    combine(name, f.getArgument(1));
    last = combine(name, f.getArgument(1));
  }
  StringRef ending = choices.pick(
      {"arith.subi", "arith.subi", "arith.xori", "arith.xori", "arith.addi"});
  func::ReturnOp::create(b, combine(ending, f.getArgument(2)));
  return "faulty-patterns";
}

static void addPlantedTarget(Generators &generators) {
  generators.generator("planted", "chains for faulty-patterns", buildChain);
}

MLIR_ASSAY_PLUGIN("faulty-patterns", nullptr, addPlantedTarget)

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty-patterns", LLVM_VERSION_STRING,
          [] { PassRegistration<FaultyPatternsPass>(); }};
}
