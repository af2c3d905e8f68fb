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

/// Whether `combiner` compares its arguments, and so selects one of them.
static bool selectsExtreme(Region &combiner) {
  Block &block = combiner.front();
  auto select = block.back().getOperand(0).getDefiningOp<arith::SelectOp>();
  Operation *test = select ? select.getCondition().getDefiningOp() : nullptr;
  auto areArguments = [&](ValueRange values) {
    return std::is_permutation(values.begin(), values.end(), block.args_begin(),
                               block.args_end());
  };
  bool ranks = false;
  if (auto integers = dyn_cast_or_null<arith::CmpIOp>(test))
    ranks = integers.getPredicate() > arith::CmpIPredicate::ne;
  if (auto floats = dyn_cast_or_null<arith::CmpFOp>(test))
    ranks =
        llvm::is_contained({"gt", "ge", "lt", "le"},
                           stringifyEnum(floats.getPredicate()).drop_front());
  return ranks && select.getType().isIntOrIndexOrFloat() &&
         areArguments(test->getOperands()) &&
         areArguments(select->getOperands().drop_front());
}

bool isOrderFree(Region &combiner) {
  if (!combiner.hasOneBlock() || combiner.front().back().getNumOperands() != 1)
    return false;
  Value combined = combiner.front().back().getOperand(0);
  // Either argument may be a partial result, so a difference will not do.
  return (selectsExtreme(combiner) && !combined.getType().isFloat()) ||
         llvm::all_of(combiner.getArguments(), [&](Value argument) {
           return isOrderFree(argument, combined);
         });
}

Scalars combineInAnyOrder(Translator &t, Region &combiner,
                          ArrayRef<Scalar> soFar, ArrayRef<Scalar> next,
                          const IterationOrder &order) {
  Type type = combiner.getArgument(0).getType();
  bool isFree = isOrderFree(combiner);
  Scalars arguments(soFar);
  llvm::append_range(arguments, next);
  if (!isFree) {
    Scalar showsOrder = t.boolean(true);
    // A choice between floats shows it only for a NaN, or for zeros of both
    // signs.
    if (type.isFloat() && combiner.hasOneBlock() && selectsExtreme(combiner))
      showsOrder =
          t.ne(soFar[0], next[0]) &
          t.compareFloats(t.formatOf(type), core::Equal | core::Unordered,
                          soFar[0], next[0]);
    // The source may leave poison unused.
    t.ifThen(t.apply(core::Op::Freeze, showsOrder), [&] {
      leaveOrderOpen(t, "the steps of " +
                            combiner.getParentOp()->getName().getStringRef());
    });
    for (size_t part = 0; part < next.size(); ++part) {
      arguments[part] =
          t.select(order.swapsOperands(), next[part], soFar[part]);
      arguments[next.size() + part] =
          t.select(order.swapsOperands(), soFar[part], next[part]);
    }
  }
  FreedomScope anyGrouping(t, isFree ? statedInTarget(t, core::Reassociate)
                                     : core::Reassociate);
  return t.runRegion(combiner, arguments, type);
}

} // namespace assay
