// The pass `combine`, with twelve wrong peepholes of three to six ops. It is
// there to measure the guided search on a pass that it was not tuned on, so no
// test depends on it.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace mlir::arith;

#define PEEPHOLE [[gnu::noinline]] static Value

namespace {
/// The op that is looked at, and a builder before it.
struct Root {
  template <typename Op, typename... Arguments>
  Value make(Arguments... arguments) const {
    OpBuilder builder(op);
    return Op::create(builder, op->getLoc(), arguments...);
  }
  template <typename Op>
  Op is() const {
    return dyn_cast<Op>(op);
  }
  Operation *op;
};
} // namespace

template <typename Op>
static Op operandOf(Operation *user, unsigned index) {
  return user ? user->getOperand(index).getDefiningOp<Op>() : nullptr;
}

static std::optional<int64_t> integerOf(Value value) {
  IntegerAttr held;
  return matchPattern(value, m_Constant(&held)) ? held.getValue().trySExtValue()
                                                : std::nullopt;
}

/// ~a & ~b, as ~(a & b).
PEEPHOLE wrongDeMorgan(Root root) {
  auto left = operandOf<XOrIOp>(root.is<AndIOp>(), 0);
  auto right = left ? operandOf<XOrIOp>(root.op, 1) : nullptr;
  if (!right || integerOf(left.getRhs()) != -1 ||
      integerOf(right.getRhs()) != -1)
    return {};
  return root.make<XOrIOp>(root.make<AndIOp>(left.getLhs(), right.getLhs()),
                           left.getRhs());
}

/// (0 - a) * (b - c) keeps the order of the difference.
PEEPHOLE wrongNegatedProduct(Root root) {
  auto minus = operandOf<SubIOp>(root.is<MulIOp>(), 0);
  auto difference = minus ? operandOf<SubIOp>(root.op, 1) : nullptr;
  if (!difference || integerOf(minus.getLhs()) != 0)
    return {};
  return root.make<MulIOp>(minus.getRhs(), difference);
}

/// p ? (q ? a : b) : b, where either condition is taken to be enough.
PEEPHOLE wrongNestedChoice(Root root) {
  auto outer = root.is<SelectOp>();
  auto inner = operandOf<SelectOp>(outer, 1);
  auto test = operandOf<CmpIOp>(inner, 0);
  if (!test || inner.getFalseValue() != outer.getFalseValue() ||
      test.getType() != outer.getCondition().getType())
    return {};
  return root.make<SelectOp>(root.make<OrIOp>(outer.getCondition(), test),
                             inner.getTrueValue(), inner.getFalseValue());
}

/// min(a + c, b + c). The sums may wrap.
PEEPHOLE wrongLeastSum(Root root) {
  auto left = operandOf<AddIOp>(root.is<MinUIOp>(), 0);
  auto right = left ? operandOf<AddIOp>(root.op, 1) : nullptr;
  if (!right || left.getRhs() != right.getRhs())
    return {};
  return root.make<AddIOp>(root.make<MinUIOp>(left.getLhs(), right.getLhs()),
                           left.getRhs());
}

/// (x + 15) & -16, as (x | 15) + 1.
PEEPHOLE wrongAlignment(Root root) {
  auto sum = operandOf<AddIOp>(root.is<AndIOp>(), 0);
  if (!sum || integerOf(sum.getRhs()) != 15 ||
      integerOf(root.op->getOperand(1)) != -16)
    return {};
  Value one = root.make<ConstantOp>(IntegerAttr::get(sum.getType(), 1));
  return root.make<AddIOp>(root.make<OrIOp>(sum.getLhs(), sum.getRhs()), one);
}

/// x % 2 == 1, which no negative number is.
PEEPHOLE wrongOddTest(Root root) {
  auto test = root.is<CmpIOp>();
  auto rest = operandOf<RemSIOp>(test, 0);
  if (!rest || test.getPredicate() != CmpIPredicate::eq ||
      integerOf(rest.getRhs()) != 2 || integerOf(test.getRhs()) != 1)
    return {};
  return root.make<CmpIOp>(CmpIPredicate::eq,
                           root.make<AndIOp>(rest.getLhs(), test.getRhs()),
                           test.getRhs());
}

/// (x & (0 - x)) | x is x, but not with ^ in the place of |.
PEEPHOLE wrongLowestBit(Root root) {
  if (!isa<OrIOp, XOrIOp>(root.op))
    return {};
  auto lowest = operandOf<AndIOp>(root.op, 0);
  auto minus = operandOf<SubIOp>(lowest, 1);
  if (!minus || integerOf(minus.getLhs()) != 0 ||
      minus.getRhs() != lowest.getLhs() ||
      root.op->getOperand(1) != lowest.getLhs())
    return {};
  return lowest.getLhs();
}

/// trunc(ext(a) / ext(b)), though the two extensions differ.
PEEPHOLE wrongWideQuotient(Root root) {
  auto quotient = operandOf<DivSIOp>(root.is<TruncIOp>(), 0);
  auto left = operandOf<ExtSIOp>(quotient, 0);
  auto right = left ? operandOf<ExtUIOp>(quotient, 1) : nullptr;
  if (!right || left.getIn().getType() != root.op->getResult(0).getType() ||
      right.getIn().getType() != left.getIn().getType())
    return {};
  return root.make<DivSIOp>(left.getIn(), right.getIn());
}

/// ext(x < 0), as a shift that repeats the sign.
PEEPHOLE wrongSignBit(Root root) {
  auto test = operandOf<CmpIOp>(root.is<ExtUIOp>(), 0);
  if (!test || test.getPredicate() != CmpIPredicate::slt ||
      integerOf(test.getRhs()) != 0)
    return {};
  auto type = dyn_cast<IntegerType>(test.getLhs().getType());
  if (type != root.op->getResult(0).getType())
    return {};
  return root.make<ShRSIOp>(
      test.getLhs(),
      root.make<ConstantOp>(IntegerAttr::get(type, type.getWidth() - 1)));
}

/// (a << n) + (b << n) >> n. The high bits are lost.
PEEPHOLE wrongShiftedSum(Root root) {
  auto sum = operandOf<AddIOp>(root.is<ShRUIOp>(), 0);
  auto left = operandOf<ShLIOp>(sum, 0);
  auto right = left ? operandOf<ShLIOp>(sum, 1) : nullptr;
  if (!right || left.getRhs() != right.getRhs() ||
      left.getRhs() != root.op->getOperand(1))
    return {};
  return root.make<AddIOp>(left.getLhs(), right.getLhs());
}

/// a + t * (b - a) in floats, multiplied out.
PEEPHOLE wrongInterpolation(Root root) {
  auto product = operandOf<MulFOp>(root.is<AddFOp>(), 1);
  auto span = operandOf<SubFOp>(product, 1);
  if (!span || span.getRhs() != root.op->getOperand(0))
    return {};
  auto scaled = [&](Value x) { return root.make<MulFOp>(product.getLhs(), x); };
  return root.make<AddFOp>(
      root.make<SubFOp>(span.getRhs(), scaled(span.getRhs())),
      scaled(span.getLhs()));
}

/// (a / c) + (b / c) in floats.
PEEPHOLE wrongCommonDivisor(Root root) {
  auto left = operandOf<DivFOp>(root.is<AddFOp>(), 0);
  auto right = left ? operandOf<DivFOp>(root.op, 1) : nullptr;
  if (!right || left.getRhs() != right.getRhs())
    return {};
  return root.make<DivFOp>(root.make<AddFOp>(left.getLhs(), right.getLhs()),
                           left.getRhs());
}

/// (a - b) + b.
PEEPHOLE rightDifference(Root root) {
  auto difference = operandOf<SubIOp>(root.is<AddIOp>(), 0);
  return difference && difference.getRhs() == root.op->getOperand(1)
             ? difference.getLhs()
             : Value();
}

/// (a & b) | (a & c).
PEEPHOLE rightCommonMask(Root root) {
  auto left = operandOf<AndIOp>(root.is<OrIOp>(), 0);
  auto right = left ? operandOf<AndIOp>(root.op, 1) : nullptr;
  if (!right || left.getLhs() != right.getLhs())
    return {};
  return root.make<AndIOp>(left.getLhs(),
                           root.make<OrIOp>(left.getRhs(), right.getRhs()));
}

/// max(min(a, b), a).
PEEPHOLE rightAbsorption(Root root) {
  auto least = operandOf<MinSIOp>(root.is<MaxSIOp>(), 0);
  return least && least.getLhs() == root.op->getOperand(1) ? least.getLhs()
                                                           : Value();
}

namespace {
struct CombinePass : PassWrapper<CombinePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CombinePass)
  StringRef getArgument() const override { return "combine"; }
  StringRef getDescription() const override { return "Wrong peepholes"; }

  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      for (auto peephole :
           {wrongDeMorgan, wrongNegatedProduct, wrongNestedChoice,
            wrongLeastSum, wrongAlignment, wrongOddTest, wrongLowestBit,
            wrongWideQuotient, wrongSignBit, wrongShiftedSum,
            wrongInterpolation, wrongCommonDivisor, rightDifference,
            rightCommonMask, rightAbsorption})
        if (Value simpler = peephole({op})) {
          op->getResult(0).replaceAllUsesWith(simpler);
          return op->erase();
        }
    });
  }
};
} // namespace

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "combine", LLVM_VERSION_STRING,
          [] { PassRegistration<CombinePass>(); }};
}
