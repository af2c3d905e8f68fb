// Mutations of which values an op uses, and where they come from.

#include "generators/mutation/Mutator.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay;

static OpResult pickResult(Mutator &mutator) {
  Operation *op = mutator.pickOp(
      [](Operation *op) { return op->getNumResults() > 0 && isMovable(op); });
  return op ? op->getResult(mutator.choices.below(op->getNumResults()))
            : OpResult();
}

static bool swapOperands(Mutator &mutator) {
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

static bool replaceOperand(Mutator &mutator) {
  OpOperand *operand = mutator.pickOperand();
  Value other =
      operand ? mutator.pickValue(operand->getOwner(), operand->get().getType(),
                                  operand->get())
              : Value();
  if (other)
    operand->set(other);
  return other != nullptr;
}

static bool constantOperand(Mutator &mutator) {
  OpOperand *operand = mutator.pickOperand();
  Value constant = operand ? mutator.newConstant(operand->getOwner(),
                                                 operand->get().getType())
                           : Value();
  if (constant)
    operand->set(constant);
  return constant != nullptr;
}

static bool constantToArgument(Mutator &mutator) {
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

static bool returnValue(Mutator &mutator) {
  Value value = pickResult(mutator);
  return value && mutator.addResult(value);
}

void assay::addDataflowMutations(MutationTable &table) {
  table.add({{"swap-operands", 6, swapOperands},
             {"replace-operand", 10, replaceOperand},
             {"constant-operand", 6, constantOperand},
             {"constant-to-argument", 6, constantToArgument},
             {"return-value", 4, returnValue}});
}
