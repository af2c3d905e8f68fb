#include "dialects/arith/semantics/Reduction.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;

namespace assay {

using core::Op;

Scalar identityOf(Translator &t, arith::AtomicRMWKind kind, Part part) {
  using Kind = arith::AtomicRMWKind;
  switch (kind) {
  case Kind::addf:
    return t.floatConstant(part.format, 0);
  case Kind::mulf:
    return t.floatConstant(part.format, 1);
  case Kind::maximumf:
    return t.floatConstant(part.format, -INFINITY);
  case Kind::minimumf:
    return t.floatConstant(part.format, INFINITY);
  case Kind::maxnumf:
  case Kind::minnumf:
    // Computed, so that its sign and payload are unspecified.
    return t.applyFloat(Op::FSqrt, {part.format},
                        t.floatConstant(part.format, -1));
  case Kind::muli:
    return t.constant(part.width, 1);
  case Kind::andi:
  case Kind::minu:
    return t.constant(part.width, -1);
  case Kind::maxs:
    return t.constant(APInt::getSignedMinValue(part.width));
  case Kind::mins:
    return t.constant(APInt::getSignedMaxValue(part.width));
  case Kind::assign:
    return t.unspecified(part.width);
  default:
    return t.constant(part.width, 0);
  }
}

bool isOrderFree(Value accumulator, Value updated) {
  Value link = accumulator;
  std::optional<OperationName> kind;
  do {
    if (!link.hasOneUse())
      return false;
    OpOperand &use = *link.use_begin();
    Operation *step = use.getOwner();
    bool isAssociative =
        isa<arith::AddIOp, arith::AddFOp, arith::MulIOp, arith::MulFOp,
            arith::AndIOp, arith::OrIOp, arith::XOrIOp, arith::MaxSIOp,
            arith::MaxUIOp, arith::MinSIOp, arith::MinUIOp, arith::MaximumFOp,
            arith::MinimumFOp, arith::MaxNumFOp, arith::MinNumFOp,
            complex::AddOp, complex::MulOp>(step);
    bool subtracts =
        isa<arith::SubIOp, arith::SubFOp>(step) && use.getOperandNumber() == 0;
    // Whether a partial result overflows depends on the order.
    auto wrapping = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(step);
    bool mayBePoison = wrapping && (wrapping.hasNoSignedWrap() ||
                                    wrapping.hasNoUnsignedWrap());
    if (!(isAssociative || subtracts) || mayBePoison ||
        (kind && kind != step->getName()))
      return false;
    kind = step->getName();
    link = step->getResult(0);
  } while (link != updated);
  return link.hasOneUse();
}

} // namespace assay
