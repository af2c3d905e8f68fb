#include "plugins/cache/IfCaches.h"

#include "plugins/cache/RegionOps.h"
#include "plugins/cache/Transfer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace assay::cache;

/// What the arm that caches nothing yields. Nobody reads it.
static Value createFiller(ImplicitLocOpBuilder &builder, Type type) {
  auto zeroSizes = [&](ShapedType shaped) {
    return SmallVector<Value>(shaped.getNumDynamicDims(),
                              arith::ConstantIndexOp::create(builder, 0));
  };
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return tensor::EmptyOp::create(builder, tensor, zeroSizes(tensor));
  auto buffer = dyn_cast<MemRefType>(type);
  if (buffer && buffer.getLayout().isIdentity())
    return memref::AllocOp::create(builder, buffer, zeroSizes(buffer));
  if (!isa<TensorType, BaseMemRefType>(type) &&
      getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat())
    return arith::ConstantOp::create(builder, builder.getZeroAttr(type));
  return ub::PoisonOp::create(builder, type);
}

static ImplicitLocOpBuilder atEndOfArm(Operation *ifOp, bool thenArm) {
  Block &arm = thenArm ? ifOp->getRegion(0).front() : ensureElse(ifOp);
  return ImplicitLocOpBuilder::atBlockTerminator(ifOp->getLoc(), &arm);
}

void assay::cache::liftIfCaches(const Crossing &crossing, const Rules &rules) {
  Transfer transfer(crossing, Value(), [](Type) { return true; }, rules);
  bool inThen = crossing.from->getParent()->getRegionNumber() == 0;
  ArrayRef<Value> stored = transfer.stored();

  SmallVector<Value> fillers;
  for (Value value : stored) {
    ImplicitLocOpBuilder otherArm = atEndOfArm(crossing.forward(), !inThen);
    fillers.push_back(createFiller(otherArm, value.getType()));
  }
  Operation *forward =
      inThen ? appendIfResults(crossing.forward(), stored, fillers)
             : appendIfResults(crossing.forward(), fillers, stored);

  IRMapping counterparts;
  for (auto [value, filler, result] : llvm::zip(
           stored, fillers, rules.appendedResults(forward, stored.size()))) {
    Value popped = transfer.passOutside(result);
    counterparts.map(value, popped);
    if (filler.getDefiningOp<memref::AllocOp>()) {
      ImplicitLocOpBuilder otherArm = atEndOfArm(crossing.reverse(), !inThen);
      memref::DeallocOp::create(otherArm, popped);
    }
  }
  OpBuilder builder = OpBuilder::atBlockBegin(crossing.to);
  transfer.finish(builder, counterparts);
}
