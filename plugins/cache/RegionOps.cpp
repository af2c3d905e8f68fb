#include "plugins/cache/RegionOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace assay::cache;

static Operation *withMoreResults(Operation *op, TypeRange added) {
  SmallVector<Type> types(op->getResultTypes());
  llvm::append_range(types, added);
  Operation *wider = OpBuilder(op).insert(
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getDiscardableAttrDictionary(),
                        op->getPropertiesStorage(), {}, op->getNumRegions()));
  for (auto [to, from] : llvm::zip(wider->getRegions(), op->getRegions()))
    to.takeBody(from);
  op->replaceAllUsesWith(wider->getResults().drop_back(added.size()));
  op->erase();
  return wider;
}

static void yieldAlso(Block &block, ValueRange values) {
  Operation *yield = block.getTerminator();
  yield->insertOperands(yield->getNumOperands(), values);
}

Block &assay::cache::ensureElse(Operation *ifOp) {
  Region &region = cast<scf::IfOp>(ifOp).getElseRegion();
  if (region.empty()) {
    OpBuilder builder = OpBuilder::atBlockEnd(&region.emplaceBlock());
    scf::YieldOp::create(builder, ifOp->getLoc());
  }
  return region.front();
}

Operation *assay::cache::appendIfResults(Operation *ifOp, ValueRange thenValues,
                                         ValueRange elseValues) {
  if (thenValues.empty())
    return ifOp;
  yieldAlso(ifOp->getRegion(0).front(), thenValues);
  yieldAlso(ensureElse(ifOp), elseValues);
  return withMoreResults(ifOp, thenValues.getTypes());
}

Value assay::cache::appendCarriedValue(Operation *loop, Value initial,
                                       function_ref<Value(Value)> next) {
  if (auto affineLoop = dyn_cast<affine::AffineForOp>(loop))
    affineLoop.getInitsMutable().append(initial);
  else
    cast<scf::ForOp>(loop).getInitArgsMutable().append(initial);
  Block &body = loop->getRegion(0).front();
  yieldAlso(body, next(body.addArgument(initial.getType(), loop->getLoc())));
  return withMoreResults(loop, initial.getType())->getResults().back();
}
