// The pass `many-faults`: peepholes in plain functions, with no rewrite
// pattern. Each function whose name starts with "wrong" has one fault. Some of
// those share the shape of their programs, and some show in many shapes.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace mlir::arith;

#define PEEPHOLE [[gnu::noinline]] static

PEEPHOLE bool replace(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
  return true;
}

template <typename To, typename... Arguments>
static bool replaceByNew(Operation *op, Arguments... arguments) {
  OpBuilder builder(op);
  return replace(op, To::create(builder, op->getLoc(), arguments...));
}

PEEPHOLE std::optional<APInt> constantOf(Value value) {
  APInt number;
  if (!value.getType().isSignlessInteger() ||
      !matchPattern(value, m_ConstantInt(&number)) || number.getBitWidth() < 8)
    return std::nullopt;
  return number;
}

/// Takes all ones for zero too. It serves several ops.
PEEPHOLE bool wrongIsZero(Value value) {
  std::optional<APInt> number = constantOf(value);
  if (number && number->isAllOnes())
    return value.getType().getIntOrFloatBitWidth() >
           constantOf(value)->countLeadingZeros();
  return number && number->isZero();
}

PEEPHOLE bool dropZero(Operation *op) {
  return isa<AddIOp, OrIOp, XOrIOp, SubIOp>(op) &&
         wrongIsZero(op->getOperand(1)) && replace(op, op->getOperand(0));
}

PEEPHOLE bool dropRepeatedOperand(Operation *op) {
  return isa<AndIOp, OrIOp, MinSIOp, MaxUIOp>(op) &&
         op->getOperand(0) == op->getOperand(1) &&
         replace(op, op->getOperand(0));
}

PEEPHOLE bool dropOne(Operation *op) {
  std::optional<APInt> factor =
      isa<MulIOp>(op) ? constantOf(op->getOperand(1)) : std::nullopt;
  return factor && factor->isOne() && replace(op, op->getOperand(0));
}

// These two share a shape: a product with a constant.
PEEPHOLE bool wrongDouble(Operation *op) {
  std::optional<APInt> factor =
      isa<MulIOp>(op) ? constantOf(op->getOperand(1)) : std::nullopt;
  return factor && *factor == 2 &&
         replaceByNew<MulIOp>(op, op->getOperand(0), op->getOperand(0));
}

PEEPHOLE bool wrongNegation(Operation *op) {
  std::optional<APInt> factor =
      isa<MulIOp>(op) ? constantOf(op->getOperand(1)) : std::nullopt;
  return factor && factor->isAllOnes() &&
         replaceByNew<XOrIOp>(op, op->getOperand(0), op->getOperand(1));
}

// So do these: a comparison.
PEEPHOLE bool wrongSelfComparison(Operation *op) {
  auto compare = dyn_cast<CmpIOp>(op);
  return compare && compare.getLhs() == compare.getRhs() &&
         compare.getPredicate() == CmpIPredicate::sle &&
         replaceByNew<CmpIOp>(op, CmpIPredicate::slt, compare.getLhs(),
                              compare.getRhs());
}

PEEPHOLE bool wrongSignedness(Operation *op) {
  auto compare = dyn_cast<CmpIOp>(op);
  return compare && compare.getPredicate() == CmpIPredicate::ugt &&
         constantOf(compare.getRhs()) &&
         replaceByNew<CmpIOp>(op, CmpIPredicate::sgt, compare.getLhs(),
                              compare.getRhs());
}

/// It shows in any op of these kinds.
PEEPHOLE bool wrongCommutation(Operation *op) {
  if (!isa<SubIOp, SubFOp, DivFOp, MulFOp, AddFOp>(op) ||
      !op->getOperand(0).getDefiningOp<arith::ConstantOp>() ||
      op->getOperand(1).getDefiningOp<arith::ConstantOp>())
    return false;
  op->setOperands({op->getOperand(1), op->getOperand(0)});
  return true;
}

PEEPHOLE bool wrongRoundTrip(Operation *op) {
  auto inner = isa<ExtSIOp, ExtUIOp>(op)
                   ? op->getOperand(0).getDefiningOp<TruncIOp>()
                   : nullptr;
  return inner && inner.getIn().getType() == op->getResult(0).getType() &&
         replace(op, inner.getIn());
}

PEEPHOLE bool wrongRemainder(Operation *op) {
  std::optional<APInt> divisor =
      isa<RemSIOp>(op) ? constantOf(op->getOperand(1)) : std::nullopt;
  return divisor && divisor->isPowerOf2() &&
         replaceByNew<RemUIOp>(op, op->getOperand(0), op->getOperand(1));
}

PEEPHOLE bool wrongNestedSelect(Operation *op) {
  auto outer = dyn_cast<SelectOp>(op);
  auto inner = outer ? outer.getTrueValue().getDefiningOp<SelectOp>() : nullptr;
  return inner &&
         replaceByNew<SelectOp>(op, outer.getCondition(), inner.getTrueValue(),
                                outer.getFalseValue());
}

/// Gives invalid IR.
PEEPHOLE bool wrongCastPair(Operation *op) {
  auto inner =
      isa<TruncIOp>(op) ? op->getOperand(0).getDefiningOp<ExtUIOp>() : nullptr;
  return inner && replace(op, inner.getIn());
}

/// Crashes on an argument.
__attribute__((no_sanitize("undefined"))) PEEPHOLE bool
wrongLookThrough(Operation *op) {
  return isa<CeilDivUIOp>(op) &&
         op->getOperand(0).getDefiningOp()->getNumOperands() > 100 &&
         replace(op, op->getOperand(0));
}

namespace {
struct ManyFaultsPass : PassWrapper<ManyFaultsPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ManyFaultsPass)
  StringRef getArgument() const override { return "many-faults"; }
  StringRef getDescription() const override { return "Wrong peepholes"; }

  void runOnOperation() override {
    getOperation()->walk([&](Operation *op) {
      std::ignore = dropZero(op) || dropRepeatedOperand(op) || dropOne(op) ||
                    wrongDouble(op) || (hasNegation && wrongNegation(op)) ||
                    wrongSelfComparison(op) || wrongSignedness(op) ||
                    wrongCommutation(op) || wrongRoundTrip(op) ||
                    wrongRemainder(op) || wrongNestedSelect(op) ||
                    wrongCastPair(op) || wrongLookThrough(op);
    });
  }

  /// A test leaves it out to play an earlier commit of the pass.
  bool hasNegation = !std::getenv("MANY_FAULTS_LACKS_NEGATION");
};
} // namespace

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "many-faults", LLVM_VERSION_STRING,
          [] { PassRegistration<ManyFaultsPass>(); }};
}
