#include "plugins/cache/Rules.h"

#include "plugins/cache/CacheRecord.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace assay::cache;

Value Rules::tripCount(ImplicitLocOpBuilder &builder,
                       const LoopRange &range) const {
  auto larger = [&](Value left, Value right) {
    return range.isUnsigned ? builder.createOrFold<arith::MaxUIOp>(left, right)
                            : builder.createOrFold<arith::MaxSIOp>(left, right);
  };
  // The span fits as an unsigned number, however far apart the bounds are. An
  // empty loop need not have a valid step.
  Value span = builder.createOrFold<arith::SubIOp>(
      larger(range.upper, range.lower), range.lower);
  Value one = arith::ConstantOp::create(
      builder, builder.getIntegerAttr(span.getType(), 1));
  return builder.createOrFold<arith::CeilDivUIOp>(span,
                                                  larger(range.step, one));
}

Value Rules::forwardInductionVar(ImplicitLocOpBuilder &builder,
                                 const ReversePosition &position) const {
  Value offset = builder.createOrFold<arith::MulIOp>(position.forwardIteration,
                                                     position.range.step);
  return builder.createOrFold<arith::AddIOp>(offset, position.range.lower);
}

bool Rules::isHoistable(Operation *op) const {
  // The loop may not run at all, so the op must be defined on all operands.
  // MLIR's word for that is not taken for ops that index or divide.
  return isa_and_present<arith::ArithDialect, math::MathDialect>(
             op->getDialect()) &&
         isPure(op) &&
         !isa<arith::RemSIOp, arith::RemUIOp, arith::FloorDivSIOp,
              math::IPowIOp>(op);
}

bool Rules::isRecomputable(Operation *op) const {
  // A buffer may be gone by then, and a cached value is no affine symbol.
  return isRepeatable(op) && !isa<affine::AffineDialect>(op->getDialect()) &&
         llvm::none_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
}

ValueRange Rules::dependencies(Operation *op) const {
  return op->getOperands();
}

bool Rules::outlives(Value gradient, Operation *op) const {
  return !op->isAncestor(gradient.getDefiningOp());
}

ValueRange Rules::appendedResults(Operation *ifOp, unsigned count) const {
  return ifOp->getResults().take_back(count);
}

void Rules::eraseDeallocs(Value buffer) const {
  for (Operation *user : llvm::make_early_inc_range(buffer.getUsers()))
    if (isa<memref::DeallocOp>(user))
      user->erase();
}
