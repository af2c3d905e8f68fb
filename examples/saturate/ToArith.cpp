// The pass `sat-to-arith`, which has a bug unless its option `corrected` is
// set. Makes the library a pass plugin.

#include "Dialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

/// Lowers one op, without a wider type.
struct Lowering {
  explicit Lowering(Operation *op)
      : builder(op->getLoc(), op), a(op->getOperand(0)), b(op->getOperand(1)),
        width(getElementTypeOrSelf(a).isIndex()
                  ? 64
                  : getElementTypeOrSelf(a).getIntOrFloatBitWidth()) {}

  template <typename ArithOp, typename... Operands>
  Value make(Operands... operands) {
    return ArithOp::create(builder, operands...);
  }
  Value constant(const APInt &number) {
    TypedAttr value = IntegerAttr::get(getElementTypeOrSelf(a), number);
    if (auto shaped = dyn_cast<ShapedType>(a.getType()))
      value = DenseElementsAttr::get(shaped, value);
    return make<arith::ConstantOp>(value);
  }
  Value equals(Value value, const APInt &number) {
    return make<arith::CmpIOp>(arith::CmpIPredicate::eq, value,
                               constant(number));
  }
  Value halve(Value value) {
    return make<arith::ShRSIOp>(value, constant(APInt(width, width > 1)));
  }

  /// Clamps b to the room that a leaves.
  Value add() {
    Value zero = constant(APInt::getZero(width));
    Value most = constant(APInt::getSignedMaxValue(width));
    Value least = constant(APInt::getSignedMinValue(width));
    Value above = make<arith::SubIOp>(most, make<arith::MaxSIOp>(a, zero));
    Value below = make<arith::SubIOp>(least, make<arith::MinSIOp>(a, zero));
    return make<arith::AddIOp>(
        a, make<arith::MaxSIOp>(make<arith::MinSIOp>(b, above), below));
  }

  Value mean(bool corrected) {
    // The bug: the sum may wrap.
    if (!corrected)
      return halve(make<arith::AddIOp>(a, b));
    Value shared = make<arith::AndIOp>(a, b);
    return make<arith::AddIOp>(shared, halve(make<arith::XOrIOp>(a, b)));
  }

  /// Only the minimum by -1 overflows, and the minimum plus one does not.
  Value divide() {
    APInt least = APInt::getSignedMinValue(width);
    Value isLeast = equals(a, least);
    Value overflows =
        make<arith::AndIOp>(isLeast, equals(b, APInt::getAllOnes(width)));
    return make<arith::DivSIOp>(
        make<arith::SelectOp>(overflows, constant(least + 1), a), b);
  }

  ImplicitLocOpBuilder builder;
  Value a, b;
  unsigned width;
};

struct SatToArith : PassWrapper<SatToArith, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SatToArith)

  SatToArith() = default;
  SatToArith(const SatToArith &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "sat-to-arith"; }
  StringRef getDescription() const override { return "Lower sat to arith"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    getOperation()->walk([&](Operation *op) {
      if (!isa<sat::AddOp, sat::MeanOp, sat::DivOp>(op))
        return;
      Lowering lower(op);
      op->getResult(0).replaceAllUsesWith(isa<sat::AddOp>(op) ? lower.add()
                                          : isa<sat::DivOp>(op)
                                              ? lower.divide()
                                              : lower.mean(corrected));
      op->erase();
    });
  }

  Option<bool> corrected{*this, "corrected",
                         llvm::cl::desc("Lower sat.mean correctly")};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "saturate", "1",
          [] { PassRegistration<SatToArith>(); }};
}
