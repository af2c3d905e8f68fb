// The pass `idiom-patterns`: idioms of three to six ops as rewrite patterns,
// among MLIR's folders. Each pattern whose name starts with "Wrong" has one
// fault.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::arith;

static std::optional<APInt> integerOf(Value value) {
  APInt bits;
  return matchPattern(value, m_ConstantInt(&bits)) ? std::optional(bits)
                                                   : std::nullopt;
}

template <typename New, typename... Arguments>
static LogicalResult become(PatternRewriter &rewriter, Operation *op,
                            Arguments... arguments) {
  rewriter.replaceOpWithNewOp<New>(op, arguments...);
  return success();
}

namespace {

/// (a | b) - (a & b) is a ^ b, but not the other way round.
struct WrongDifference : OpRewritePattern<SubIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(SubIOp op,
                                PatternRewriter &rewriter) const override {
    auto either = op.getLhs().getDefiningOp<OrIOp>();
    auto both = op.getRhs().getDefiningOp<AndIOp>();
    if (!either) {
      either = op.getRhs().getDefiningOp<OrIOp>();
      both = op.getLhs().getDefiningOp<AndIOp>();
    }
    if (!either || !both || either.getLhs() != both.getLhs() ||
        either.getRhs() != both.getRhs())
      return failure();
    return become<XOrIOp>(rewriter, op, both.getLhs(), both.getRhs());
  }
};

/// ((x << c) >> c) & 1, where c may shift the bit out.
struct WrongLowBit : OpRewritePattern<AndIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(AndIOp op,
                                PatternRewriter &rewriter) const override {
    auto down = op.getLhs().getDefiningOp<ShRUIOp>();
    auto up = down ? down.getLhs().getDefiningOp<ShLIOp>() : nullptr;
    std::optional<APInt> mask = integerOf(op.getRhs());
    if (!up || up.getRhs() != down.getRhs() || !mask || !mask->isPowerOf2())
      return failure();
    return become<AndIOp>(rewriter, op, up.getLhs(), op.getRhs());
  }
};

/// x < 0 ? 0 - x : x, compared with 0. The least number stays negative.
struct WrongMagnitudeTest : OpRewritePattern<CmpIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(CmpIOp op,
                                PatternRewriter &rewriter) const override {
    auto choice = op.getLhs().getDefiningOp<SelectOp>();
    auto test =
        choice ? choice.getCondition().getDefiningOp<CmpIOp>() : nullptr;
    auto minus = test ? choice.getTrueValue().getDefiningOp<SubIOp>() : nullptr;
    if (!minus || test.getPredicate() != CmpIPredicate::slt ||
        test.getLhs() != choice.getFalseValue() ||
        minus.getRhs() != test.getLhs() ||
        !matchPattern(minus.getLhs(), m_Zero()) ||
        !matchPattern(test.getRhs(), m_Zero()) ||
        !matchPattern(op.getRhs(), m_Zero()))
      return failure();
    if (op.getPredicate() == CmpIPredicate::eq)
      return become<CmpIOp>(rewriter, op, CmpIPredicate::eq, test.getLhs(),
                            op.getRhs());
    if (op.getPredicate() == CmpIPredicate::sgt)
      return become<CmpIOp>(rewriter, op, CmpIPredicate::ne, test.getLhs(),
                            op.getRhs());
    return failure();
  }
};

/// min(max(x, low), high) with the two swapped, though low may be the greater.
struct WrongClamp : OpRewritePattern<MinSIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(MinSIOp op,
                                PatternRewriter &rewriter) const override {
    auto raised = op.getLhs().getDefiningOp<MaxSIOp>();
    auto wide = raised ? raised.getLhs().getDefiningOp<ExtUIOp>() : nullptr;
    if (!wide || !integerOf(raised.getRhs()) || !integerOf(op.getRhs()))
      return failure();
    Value lowered = MinSIOp::create(rewriter, op.getLoc(), wide, op.getRhs());
    return become<MaxSIOp>(rewriter, op, lowered, raised.getRhs());
  }
};

/// (a * b) / b + a. The product may wrap.
struct WrongQuotient : OpRewritePattern<AddIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(AddIOp op,
                                PatternRewriter &rewriter) const override {
    auto quotient = op.getLhs().getDefiningOp<DivUIOp>();
    auto product =
        quotient ? quotient.getLhs().getDefiningOp<MulIOp>() : nullptr;
    if (!product || product.getRhs() != quotient.getRhs() ||
        product.getLhs() != op.getRhs())
      return failure();
    return become<AddIOp>(rewriter, op, op.getRhs(), op.getRhs());
  }
};

/// (a + b) * (a - b) in floats, as a difference of squares.
struct WrongSquares : OpRewritePattern<MulFOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(MulFOp op,
                                PatternRewriter &rewriter) const override {
    auto sum = op.getLhs().getDefiningOp<AddFOp>();
    auto difference = op.getRhs().getDefiningOp<SubFOp>();
    if (!sum || !difference ||
        !llvm::equal(sum.getOperands(), difference.getOperands()))
      return failure();
    auto square = [&](Value x) -> Value {
      return MulFOp::create(rewriter, op.getLoc(), x, x);
    };
    return become<SubFOp>(rewriter, op, square(sum.getLhs()),
                          square(sum.getRhs()));
  }
};

/// x < y ? -x : -y in floats, which forgets NaN.
struct WrongLeast : OpRewritePattern<SelectOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(SelectOp op,
                                PatternRewriter &rewriter) const override {
    auto test = op.getCondition().getDefiningOp<CmpFOp>();
    auto left = op.getTrueValue().getDefiningOp<NegFOp>();
    auto right = op.getFalseValue().getDefiningOp<NegFOp>();
    if (!test || !left || !right || test.getPredicate() != CmpFPredicate::OLT ||
        left.getOperand() != test.getLhs() ||
        right.getOperand() != test.getRhs())
      return failure();
    return become<MaximumFOp>(rewriter, op, left, right);
  }
};

/// (x >> 8 & 255) << 8 keeps bits 8 to 15, which it takes for bits 0 to 7.
struct WrongByte : OpRewritePattern<ShLIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(ShLIOp op,
                                PatternRewriter &rewriter) const override {
    auto masked = op.getLhs().getDefiningOp<AndIOp>();
    auto down = masked ? masked.getLhs().getDefiningOp<ShRUIOp>() : nullptr;
    if (!down || down.getRhs() != op.getRhs())
      return failure();
    std::optional<APInt> mask = integerOf(masked.getRhs()),
                         shift = integerOf(op.getRhs());
    if (!mask || !shift || *mask != 255 || *shift != 8)
      return failure();
    return become<AndIOp>(rewriter, op, down.getLhs(), masked.getRhs());
  }
};

/// It is tried, and no program that verifies has what it asks for.
struct NeverApplies : OpRewritePattern<AddIOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(AddIOp op,
                                PatternRewriter &rewriter) const override {
    if (op.getLhs().getType() == op.getRhs().getType())
      return failure();
    return become<SubIOp>(rewriter, op, op.getLhs(), op.getRhs());
  }
};

struct IdiomPatternsPass : PassWrapper<IdiomPatternsPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(IdiomPatternsPass)
  StringRef getArgument() const override { return "idiom-patterns"; }
  StringRef getDescription() const override {
    return "Wrong idioms as patterns";
  }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns
        .add<WrongDifference, WrongLowBit, WrongMagnitudeTest, WrongClamp,
             WrongQuotient, WrongSquares, WrongLeast, WrongByte, NeverApplies>(
            &getContext());
    std::ignore = applyPatternsGreedily(getOperation(), std::move(patterns));
  }
};

} // namespace

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "idiom-patterns", LLVM_VERSION_STRING,
          [] { PassRegistration<IdiomPatternsPass>(); }};
}
