// Mutations of which values an op uses, and where they come from.

#include "generators/mutation/Mutator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay;

static OpOperand *pickOperand(Mutator &mutator) {
  Operation *op =
      mutator.pickOp([](Operation *op) { return op->getNumOperands() > 0; });
  return op ? &op->getOpOperand(mutator.choices.below(op->getNumOperands()))
            : nullptr;
}

static OpResult pickResult(Mutator &mutator) {
  Operation *op = mutator.pickOp(
      [](Operation *op) { return op->getNumResults() > 0 && isMovable(op); });
  return op ? op->getResult(mutator.choices.below(op->getNumResults()))
            : OpResult();
}

bool mutations::swapOperands(Mutator &mutator) {
  Operation *op =
      mutator.pickOp([](Operation *op) { return op->getNumOperands() > 1; });
  if (!op)
    return false;
  OpOperand &first =
      op->getOpOperand(mutator.choices.below(op->getNumOperands()));
  Value value = first.get();
  SmallVector<OpOperand *> partners;
  for (OpOperand &other : op->getOpOperands())
    if (other.get() != value && other.get().getType() == value.getType())
      partners.push_back(&other);
  OpOperand *second = mutator.any(partners);
  if (!second)
    return false;
  first.set(second->get());
  second->set(value);
  return true;
}

bool mutations::replaceOperand(Mutator &mutator) {
  OpOperand *operand = pickOperand(mutator);
  Value other =
      operand ? mutator.pickValue(operand->getOwner(), operand->get().getType(),
                                  operand->get())
              : Value();
  if (other)
    operand->set(other);
  return other != nullptr;
}

bool mutations::constantOperand(Mutator &mutator) {
  OpOperand *operand = pickOperand(mutator);
  Value constant = operand ? mutator.newConstant(operand->getOwner(),
                                                 operand->get().getType())
                           : Value();
  if (constant)
    operand->set(constant);
  return constant != nullptr;
}

bool mutations::constantToArgument(Mutator &mutator) {
  Operation *constant = mutator.pickOp(
      [](Operation *op) { return constantValueOf(op) && !op->use_empty(); });
  AnyFunction function =
      constant ? mutator.openFunction(constant) : AnyFunction();
  if (!function)
    return false;
  Value old = constant->getResult(0);
  old.replaceAllUsesWith(function.addArgument(old.getType()));
  constant->erase();
  function.updateType();
  return true;
}

bool mutations::returnValue(Mutator &mutator) {
  Value value = pickResult(mutator);
  return value && mutator.addResult(value);
}

bool mutations::insertArithmetic(Mutator &mutator) {
  OpOperand *operand = pickOperand(mutator);
  if (!operand || isa<BaseMemRefType>(operand->get().getType()))
    return false;
  Operation *user = operand->getOwner();
  Type type = operand->get().getType(), element = getElementTypeOrSelf(type);
  if (!element.isSignlessIntOrIndexOrFloat())
    return false;
  StringRef name =
      isa<FloatType>(element)
          ? mutator.choices.pick(
                {"arith.addf", "arith.subf", "arith.mulf", "arith.maximumf"})
          : mutator.choices.pick({"arith.addi", "arith.subi", "arith.muli",
                                  "arith.andi", "arith.xori", "arith.minsi",
                                  "arith.maxui", "arith.divsi", "arith.remui"});
  Value other = mutator.obtain(user, type);
  if (!other)
    return false;
  user->getContext()->loadDialect<arith::ArithDialect>();
  OperationState state(user->getLoc(), name, {operand->get(), other}, type);
  operand->set(OpBuilder(user).create(state)->getResult(0));
  return true;
}
