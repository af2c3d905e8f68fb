#include "generators/mutation/Mutator.h"

#include "generators/builder/Literals.h"
#include "registry/Registry.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace assay;

static void collectCode(Operation *parent, bool isInFunction,
                        Mutator::Filter fits, SmallVector<Operation *> &found) {
  if (isScheduleOp(parent) || hasImpliedBody(parent))
    return;
  isInFunction |= static_cast<bool>(AnyFunction::from(parent));
  for (Region &region : parent->getRegions())
    for (Operation &op : region.getOps()) {
      if (isInFunction && fits(&op))
        found.push_back(&op);
      if (op.getNumRegions() > 0)
        collectCode(&op, isInFunction, fits, found);
    }
}

Operation *Mutator::pickOp(Filter fits) {
  SmallVector<Operation *> found;
  collectCode(program, false, fits, found);
  return any(found);
}

OpOperand *Mutator::pickOperand() {
  Operation *op =
      pickOp([](Operation *op) { return op->getNumOperands() > 0; });
  return op ? &op->getOpOperand(choices.below(op->getNumOperands())) : nullptr;
}

Operation *Mutator::pickModel(Filter fits) {
  SmallVector<Operation *> found;
  if (options.donor && !choices.chance(20))
    collectCode(options.donor, false, fits, found);
  return found.empty() ? pickOp(fits) : any(found);
}

SmallVector<Value> assay::valuesVisibleAt(Operation *user) {
  SmallVector<Value> values;
  auto addUpFrom = [&](Block *block, Operation *op) {
    for (; op; op = op->getPrevNode())
      llvm::append_range(values, op->getResults());
    llvm::append_range(values, block->getArguments());
  };
  for (Operation *op = user;
       op->getBlock() && !AnyFunction::from(op) &&
       (op == user || !op->hasTrait<OpTrait::IsIsolatedFromAbove>());
       op = op->getParentOp()) {
    Block *block = op->getBlock(), *entry = &block->getParent()->front();
    addUpFrom(block, op->getPrevNode());
    if (block != entry && !entry->empty())
      addUpFrom(entry, entry->back().getPrevNode());
  }
  return values;
}

SmallVector<Value> assay::inputsOf(Operation *op) {
  llvm::SetVector<Value, SmallVector<Value>> inputs;
  op->walk([&](Operation *user) {
    for (Value operand : user->getOperands())
      if (!op->isAncestor(operand.getParentBlock()->getParentOp()))
        inputs.insert(operand);
  });
  return inputs.takeVector();
}

bool assay::isMovable(Operation *op) {
  return !endsBlock(op) && op->getNumSuccessors() == 0;
}

TypedAttr assay::constantValueOf(Operation *op) {
  bool isConstant = op->isRegistered()
                        ? op->hasTrait<OpTrait::ConstantLike>()
                        : op->getName().getStringRef().contains(".const");
  if (!isConstant || op->getNumResults() != 1)
    return {};
  return dyn_cast_or_null<TypedAttr>(attributeOf(op, "value"));
}

Value Mutator::pickValue(Operation *user, Type type, Value except) {
  SmallVector<Value> values = valuesVisibleAt(user);
  llvm::erase_if(values, [&](Value value) {
    return value.getType() != type || value == except;
  });
  return any(values);
}

Value Mutator::newConstant(Operation *user, Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (type.isInteger(0) ||
      (shaped &&
       (!shaped.hasStaticShape() || shaped.getElementType().isInteger(0) ||
        shaped.getNumElements() > maxMutatedElements)))
    return {};
  // The elements of a scalable vector cannot be listed.
  auto vector = dyn_cast<VectorType>(type);
  TypedAttr value =
      vector && vector.isScalable() ? TypedAttr() : drawLiteral(choices, type);
  if (!value)
    return {};
  OpBuilder builder(user);
  return registered<MutationTable>().makeConstant(builder, user->getLoc(),
                                                  value);
}

Value Mutator::obtain(Operation *user, Type type) {
  Value value = choices.chance(15) ? newConstant(user, type) : Value();
  if (!value)
    value = pickValue(user, type);
  if (AnyFunction function = value ? AnyFunction() : openFunction(user)) {
    value = function.addArgument(type);
    function.updateType();
  }
  return value ? value : newConstant(user, type);
}

AnyFunction Mutator::openFunction(Operation *op) {
  AnyFunction function = AnyFunction::around(op);
  if (options.keepsSignatures || !function)
    return {};
  StringRef name = symbolName(function.op);
  bool isCalled = false;
  program.walk([&](Operation *user) {
    isCalled |= llvm::is_contained(symbolsUsedBy(user), name);
  });
  return isCalled ? AnyFunction() : function;
}

bool Mutator::addResult(Value value) {
  Operation *last = &value.getParentBlock()->back();
  AnyFunction function = openFunction(last);
  if (!function)
    return false;
  SmallVector<Operation *> exits = function.returns();
  if (exits.size() != 1 ||
      !llvm::is_contained(valuesVisibleAt(exits.front()), value))
    return false;
  exits.front()->insertOperands(exits.front()->getNumOperands(), value);
  function.updateType();
  return true;
}

bool Mutator::putToUse(Value value) {
  SmallVector<OpOperand *> places;
  for (Operation *op = value.getDefiningOp()->getNextNode(); op;
       op = op->getNextNode())
    for (OpOperand &operand : op->getOpOperands())
      if (operand.get().getType() == value.getType())
        places.push_back(&operand);
  if (places.empty())
    return addResult(value);
  any(places)->set(value);
  return true;
}

Stretch Stretch::pick(Mutator &mutator, Mutator::Filter fits) {
  Stretch stretch;
  size_t length = mutator.choices.between(1, 5);
  for (Operation *op = mutator.pickOp(fits);
       op && isMovable(op) && stretch.ops.size() < length;
       op = op->getNextNode())
    stretch.ops.push_back(op);
  auto isOutside = [&](Operation *user) {
    return llvm::none_of(stretch.ops,
                         [&](Operation *op) { return op->isAncestor(user); });
  };
  for (Operation *op : stretch.ops)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), isOutside))
        stretch.results.push_back(result);

  return stretch;
}

bool Stretch::findStandIns(Mutator &mutator) {
  for (Value result : results)
    standIns.push_back(mutator.obtain(ops.front(), result.getType()));
  return !ops.empty() && !llvm::is_contained(standIns, Value());
}

void Stretch::moveTo(Block *block, ValueRange successors) {
  for (Operation *op : ops)
    op->moveBefore(block, block->end());
  for (auto [result, successor] : llvm::zip_equal(results, successors))
    result.replaceUsesWithIf(successor, [&](OpOperand &use) {
      return !block->findAncestorOpInBlock(*use.getOwner());
    });
}
