// The pass `idioms`: peepholes that each match three to six ops, with shared
// operands and particular constants. Each function whose name starts with
// "wrong" has one fault, and most are right for some of their variants.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace mlir::arith;

#define PEEPHOLE [[gnu::noinline]] static Value

template <typename Op, typename... Arguments>
static Value make(Operation *before, Arguments... arguments) {
  OpBuilder builder(before);
  return Op::create(builder, before->getLoc(), arguments...);
}

static Value number(Operation *before, Type type, const APInt &bits) {
  return make<ConstantOp>(before, IntegerAttr::get(type, bits));
}

static bool isConstant(Value value, APInt &bits) {
  return value.getType().isSignlessInteger() &&
         matchPattern(value, m_ConstantInt(&bits)) && bits.getBitWidth() >= 8 &&
         bits.getBitWidth() <= 64;
}

static bool isNumber(Value value, int64_t wanted) {
  APInt bits;
  return isConstant(value, bits) && bits.getSExtValue() == wanted;
}

/// a - (a / b) * b. It takes a signed division for an unsigned one.
PEEPHOLE wrongRemainder(Operation *op) {
  auto product =
      isa<SubIOp>(op) ? op->getOperand(1).getDefiningOp<MulIOp>() : nullptr;
  Operation *quotient = product ? product.getLhs().getDefiningOp() : nullptr;
  if (!isa_and_nonnull<DivUIOp, DivSIOp>(quotient) ||
      quotient->getOperand(0) != op->getOperand(0) ||
      quotient->getOperand(1) != product.getRhs())
    return {};
  return make<RemUIOp>(op, op->getOperand(0), product.getRhs());
}

/// (x << c) | (x >> (width - c)), where the second shift is arithmetic.
PEEPHOLE wrongRotation(Operation *op) {
  auto high =
      isa<OrIOp>(op) ? op->getOperand(0).getDefiningOp<ShLIOp>() : nullptr;
  auto low = high ? op->getOperand(1).getDefiningOp<ShRSIOp>() : nullptr;
  APInt up, down;
  if (!low || low.getLhs() != high.getLhs() || !isConstant(high.getRhs(), up) ||
      !isConstant(low.getRhs(), down) ||
      up.getZExtValue() + down.getZExtValue() != up.getBitWidth())
    return {};
  return make<AddIOp>(op, high, low);
}

/// s = a + b; s < a ? -1 : s. It also takes a signed comparison.
PEEPHOLE wrongSaturation(Operation *op) {
  auto select = dyn_cast<SelectOp>(op);
  auto sum = select ? select.getFalseValue().getDefiningOp<AddIOp>() : nullptr;
  auto test = sum ? select.getCondition().getDefiningOp<CmpIOp>() : nullptr;
  if (!test || test.getLhs() != sum || test.getRhs() != sum.getLhs() ||
      !isNumber(select.getTrueValue(), -1) ||
      (test.getPredicate() != CmpIPredicate::ult &&
       test.getPredicate() != CmpIPredicate::slt))
    return {};
  Value room = make<XOrIOp>(op, sum.getLhs(), select.getTrueValue());
  return make<AddIOp>(op, sum.getLhs(), make<MinUIOp>(op, room, sum.getRhs()));
}

/// (a & b) + (a | b) is a + b, but so is not (a & b) + (a ^ b).
PEEPHOLE wrongCarry(Operation *op) {
  auto both =
      isa<AddIOp>(op) ? op->getOperand(0).getDefiningOp<AndIOp>() : nullptr;
  Operation *either = both ? op->getOperand(1).getDefiningOp() : nullptr;
  if (!isa_and_nonnull<OrIOp, XOrIOp>(either) ||
      either->getOperand(0) != both.getLhs() ||
      either->getOperand(1) != both.getRhs())
    return {};
  return make<AddIOp>(op, both.getLhs(), both.getRhs());
}

/// m = x >> (width - 1); (x ^ m) - m. It gives the negative magnitude.
PEEPHOLE wrongMagnitude(Operation *op) {
  auto flipped =
      isa<SubIOp>(op) ? op->getOperand(0).getDefiningOp<XOrIOp>() : nullptr;
  auto sign = flipped ? op->getOperand(1).getDefiningOp<ShRSIOp>() : nullptr;
  APInt shift;
  if (!sign || flipped.getRhs() != sign || flipped.getLhs() != sign.getLhs() ||
      !isConstant(sign.getRhs(), shift) || shift != shift.getBitWidth() - 1)
    return {};
  Value zero = number(op, sign.getType(), APInt::getZero(shift.getBitWidth()));
  return make<MinSIOp>(op, sign.getLhs(),
                       make<SubIOp>(op, zero, sign.getLhs()));
}

/// (a & m) | (b & ~m). It swaps the two.
PEEPHOLE wrongBlend(Operation *op) {
  auto left =
      isa<OrIOp>(op) ? op->getOperand(0).getDefiningOp<AndIOp>() : nullptr;
  auto right = left ? op->getOperand(1).getDefiningOp<AndIOp>() : nullptr;
  auto inverse = right ? right.getRhs().getDefiningOp<XOrIOp>() : nullptr;
  if (!inverse || inverse.getLhs() != left.getRhs() ||
      !isNumber(inverse.getRhs(), -1))
    return {};
  Value differing = make<XOrIOp>(op, left.getLhs(), right.getLhs());
  return make<XOrIOp>(op, left.getLhs(),
                      make<AndIOp>(op, differing, left.getRhs()));
}

/// (x & (x - 1)) == 0 stays true of 0.
PEEPHOLE wrongPowerTest(Operation *op) {
  auto test = dyn_cast<CmpIOp>(op);
  auto cleared = test ? test.getLhs().getDefiningOp<AndIOp>() : nullptr;
  auto below = cleared ? cleared.getRhs().getDefiningOp<SubIOp>() : nullptr;
  if (!below || test.getPredicate() != CmpIPredicate::eq ||
      below.getLhs() != cleared.getLhs() || !isNumber(below.getRhs(), 1) ||
      !isNumber(test.getRhs(), 0))
    return {};
  return make<CmpIOp>(op, CmpIPredicate::ugt,
                      make<XOrIOp>(op, below.getLhs(), below), below);
}

/// (x + (c - 1)) / c. The sum may wrap.
PEEPHOLE wrongCeiling(Operation *op) {
  auto sum =
      isa<DivUIOp>(op) ? op->getOperand(0).getDefiningOp<AddIOp>() : nullptr;
  APInt added, divisor;
  if (!sum || !isConstant(sum.getRhs(), added) ||
      !isConstant(op->getOperand(1), divisor) || divisor.ult(5) ||
      added.getZExtValue() + 1 != divisor.getZExtValue())
    return {};
  return make<CeilDivUIOp>(op, sum.getLhs(), op->getOperand(1));
}

/// a > b ? a - b : b - a. It also takes an unsigned comparison.
PEEPHOLE wrongDistance(Operation *op) {
  auto select = dyn_cast<SelectOp>(op);
  auto test = select ? select.getCondition().getDefiningOp<CmpIOp>() : nullptr;
  auto down = test ? select.getTrueValue().getDefiningOp<SubIOp>() : nullptr;
  auto up = down ? select.getFalseValue().getDefiningOp<SubIOp>() : nullptr;
  if (!up || down.getLhs() != test.getLhs() || down.getRhs() != test.getRhs() ||
      up.getLhs() != test.getRhs() || up.getRhs() != test.getLhs() ||
      (test.getPredicate() != CmpIPredicate::sgt &&
       test.getPredicate() != CmpIPredicate::ugt))
    return {};
  return make<SubIOp>(op, make<MaxSIOp>(op, test.getLhs(), test.getRhs()),
                      make<MinSIOp>(op, test.getLhs(), test.getRhs()));
}

/// trunc((ext(a) + ext(b)) >> 1). The extensions must be alike.
PEEPHOLE wrongAverage(Operation *op) {
  auto half =
      isa<TruncIOp>(op) ? op->getOperand(0).getDefiningOp<ShRUIOp>() : nullptr;
  auto sum = half ? half.getLhs().getDefiningOp<AddIOp>() : nullptr;
  auto left = sum ? sum.getLhs().getDefiningOp<ExtUIOp>() : nullptr;
  Operation *right = left ? sum.getRhs().getDefiningOp() : nullptr;
  Type type = op->getResult(0).getType();
  if (!isa_and_nonnull<ExtUIOp, ExtSIOp>(right) ||
      !isNumber(half.getRhs(), 1) || left.getIn().getType() != type ||
      right->getOperand(0).getType() != type || type.isInteger(1))
    return {};
  Value a = left.getIn(), b = right->getOperand(0);
  Value one = number(op, type, APInt(type.getIntOrFloatBitWidth(), 1));
  return make<AddIOp>(op, make<AndIOp>(op, a, b),
                      make<ShRUIOp>(op, make<XOrIOp>(op, a, b), one));
}

/// x >= low && x <= high. The range may be empty.
PEEPHOLE wrongRange(Operation *op) {
  auto above =
      isa<AndIOp>(op) ? op->getOperand(0).getDefiningOp<CmpIOp>() : nullptr;
  auto below = above ? op->getOperand(1).getDefiningOp<CmpIOp>() : nullptr;
  APInt low, high;
  if (!below || above.getLhs() != below.getLhs() ||
      above.getPredicate() != CmpIPredicate::sge ||
      below.getPredicate() != CmpIPredicate::sle ||
      !isConstant(above.getRhs(), low) || !isConstant(below.getRhs(), high))
    return {};
  return make<CmpIOp>(op, CmpIPredicate::ule,
                      make<SubIOp>(op, above.getLhs(), above.getRhs()),
                      number(op, above.getLhs().getType(), high - low));
}

/// (a + b) - max(a, b). It takes any maximum for a signed one.
PEEPHOLE wrongOther(Operation *op) {
  auto sum =
      isa<SubIOp>(op) ? op->getOperand(0).getDefiningOp<AddIOp>() : nullptr;
  Operation *most = sum ? op->getOperand(1).getDefiningOp() : nullptr;
  if (!isa_and_nonnull<MaxSIOp, MaxUIOp>(most) ||
      most->getOperand(0) != sum.getLhs() ||
      most->getOperand(1) != sum.getRhs())
    return {};
  return make<MinSIOp>(op, sum.getLhs(), sum.getRhs());
}

/// (x * 0x01010101) >> 24, which only a byte survives.
PEEPHOLE wrongSpread(Operation *op) {
  auto product =
      isa<ShRUIOp>(op) ? op->getOperand(0).getDefiningOp<MulIOp>() : nullptr;
  auto masked = product ? product.getLhs().getDefiningOp<AndIOp>() : nullptr;
  if (!masked || !masked.getType().isInteger(32) ||
      !isNumber(product.getRhs(), 0x01010101) ||
      !isNumber(op->getOperand(1), 24))
    return {};
  return masked;
}

/// (a * b) + (a * c). The flags of the sum do not hold for b + c.
PEEPHOLE wrongFactor(Operation *op) {
  auto sum = dyn_cast<AddIOp>(op);
  auto left = sum ? sum.getLhs().getDefiningOp<MulIOp>() : nullptr;
  auto right = left ? sum.getRhs().getDefiningOp<MulIOp>() : nullptr;
  if (!right || left == right || left.getLhs() != right.getLhs())
    return {};
  return make<MulIOp>(
      op, left.getLhs(),
      make<AddIOp>(op, left.getRhs(), right.getRhs(), sum.getOverflowFlags()));
}

namespace {
struct IdiomsPass : PassWrapper<IdiomsPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(IdiomsPass)
  StringRef getArgument() const override { return "idioms"; }
  StringRef getDescription() const override { return "Wrong idioms"; }

  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      if (op->getNumResults() != 1)
        return;
      for (auto peephole :
           {wrongRemainder, wrongRotation, wrongSaturation, wrongCarry,
            wrongMagnitude, wrongBlend, wrongPowerTest, wrongCeiling,
            wrongDistance, wrongAverage, wrongRange, wrongOther, wrongSpread,
            wrongFactor})
        if (Value value = peephole(op)) {
          op->getResult(0).replaceAllUsesWith(value);
          return op->erase();
        }
    });
  }
};
} // namespace

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "idioms", LLVM_VERSION_STRING,
          [] { PassRegistration<IdiomsPass>(); }};
}
