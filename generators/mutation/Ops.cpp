// Mutations that exchange, remove, copy and move whole ops.

#include "generators/mutation/Mutator.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace assay;

/// The traits by which ops of one arity know each other.
static auto arityOf(OperationName name) {
  return std::tuple(name.hasTrait<OpTrait::ZeroOperands>(),
                    name.hasTrait<OpTrait::OneOperand>(),
                    name.hasTrait<OpTrait::NOperands<2>::Impl>(),
                    name.hasTrait<OpTrait::NOperands<3>::Impl>(),
                    name.hasTrait<OpTrait::ZeroResults>(),
                    name.hasTrait<OpTrait::OneResult>(),
                    name.hasTrait<OpTrait::ZeroRegions>(),
                    name.hasTrait<OpTrait::IsTerminator>(),
                    name.hasTrait<OpTrait::AttrSizedOperandSegments>());
}

/// The verifier of an op with any number of operands counts them by its
/// attributes, and may crash without them.
static bool isSafeToVerify(OperationName name, Operation *model) {
  return !name.hasTrait<OpTrait::VariadicOperands>() ||
         (!name.getAttributeNames().empty() &&
          name.getAttributeNames() == model->getName().getAttributeNames());
}

/// The other ops of the dialect of `op` that have its arity, by name.
static SmallVector<OperationName> siblingsOf(Operation *op) {
  SmallVector<OperationName> siblings;
  auto arity = arityOf(op->getName());
  for (RegisteredOperationName name :
       op->getContext()->getRegisteredOperations())
    if (&name.getDialect() == op->getDialect() && name != op->getName() &&
        arityOf(name) == arity && isSafeToVerify(name, op))
      siblings.push_back(name);
  llvm::sort(siblings, [](OperationName left, OperationName right) {
    return left.getStringRef() < right.getStringRef();
  });
  return siblings;
}

/// An op called `name` before `op`, with its operands and result types, and
/// with those attributes of `model` that it knows.
static Operation *createLike(Operation *op, OperationName name,
                             Operation *model) {
  OperationState state(op->getLoc(), name, op->getOperands(),
                       op->getResultTypes());
  if (!name.isRegistered()) {
    state.propertiesAttr = model->getPropertiesAsAttribute();
    state.addAttributes(model->getDiscardableAttrDictionary().getValue());
  }
  for (NamedAttribute attribute : attributesOf(model))
    if (llvm::is_contained(name.getAttributeNames(), attribute.getName()))
      state.addAttributes(attribute);
  return OpBuilder(op).create(state);
}

static bool replaceOp(Mutator &mutator) {
  Operation *op = mutator.pickOp([](Operation *op) {
    return op->getNumRegions() == 0 && op->getNumOperands() > 0 &&
           isMovable(op) && !attributeOf(op, "operandSegmentSizes");
  });
  if (!op)
    return false;
  auto replaceBy = [&](Operation *other) {
    op->replaceAllUsesWith(other);
    op->erase();
    return true;
  };
  // Nothing verifies an unregistered op, so only a seen one is known to fit.
  if (!op->isRegistered()) {
    Operation *model = mutator.pickModel([&](Operation *other) {
      return !other->isRegistered() && other->getName() != op->getName() &&
             other->getNumRegions() == 0 && isMovable(other) &&
             llvm::equal(other->getOperandTypes(), op->getOperandTypes()) &&
             llvm::equal(other->getResultTypes(), op->getResultTypes());
    });
    return model && replaceBy(createLike(op, model->getName(), model));
  }

  constexpr unsigned maxTries = 12;
  SmallVector<OperationName> siblings = siblingsOf(op);
  for (unsigned tries = 0; tries < maxTries && !siblings.empty(); ++tries) {
    Operation *other = createLike(op, mutator.choices.pick(siblings), op);
    if (succeeded(verify(other)))
      return replaceBy(other);
    other->erase();
  }
  return false;
}

static bool removeOp(Mutator &mutator) {
  Operation *op = mutator.pickOp(isMovable);
  if (!op)
    return false;
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    Value other = mutator.pickValue(op, result.getType());
    if (!other)
      return false;
    result.replaceAllUsesWith(other);
  }
  op->erase();
  return true;
}

/// Whether `op` has a meaning on its own wherever its inputs are.
static bool isCopyable(Operation *op) {
  return isMovable(op) && !constantValueOf(op) && symbolName(op).empty();
}

/// An op of the block of `first`, from there to the end.
static Operation *pickOnwards(Mutator &mutator, Operation *first) {
  SmallVector<Operation *> ops;
  for (Operation *op = first; op; op = op->getNextNode())
    ops.push_back(op);
  return mutator.any(ops);
}

static bool duplicateOp(Mutator &mutator) {
  Operation *op = mutator.pickOp(isCopyable);
  Operation *place = op ? pickOnwards(mutator, op->getNextNode()) : nullptr;
  if (!place)
    return false;
  Operation *copy = OpBuilder(place).clone(*op);
  return copy->getNumResults() == 0 ||
         mutator.putToUse(mutator.choices.pick(ValueRange(copy->getResults())));
}

static bool usesResultOf(Operation *user, Operation *definer) {
  return llvm::any_of(inputsOf(user), [&](Value input) {
    return input.getDefiningOp() == definer;
  });
}

static bool moveOp(Mutator &mutator) {
  Operation *op = mutator.pickOp(isCopyable);
  if (!op)
    return false;
  bool upwards = mutator.choices.chance(50);
  for (int64_t steps = mutator.choices.between(1, 6); steps > 0; --steps) {
    Operation *first = upwards ? op->getPrevNode() : op;
    Operation *second = upwards ? op : op->getNextNode();
    if (!first || !second || !isMovable(second) || usesResultOf(second, first))
      break;
    second->moveBefore(first);
  }
  return true;
}

static bool hoistOp(Mutator &mutator) {
  Operation *op = mutator.pickOp([](Operation *op) {
    return isCopyable(op) && !AnyFunction::from(op->getParentOp());
  });
  if (!op)
    return false;
  SmallVector<Value> visible = valuesVisibleAt(op->getParentOp());
  op->moveBefore(op->getParentOp());
  return llvm::all_of(inputsOf(op), [&](Value input) {
    return llvm::is_contained(visible, input);
  });
}

/// Copies `model` before `place`. Its inputs are values of the program, or
/// copies of their own definitions down to `depth`. Null if one is missing.
static Operation *transplant(Mutator &mutator, Operation *model,
                             Operation *place, unsigned depth,
                             IRMapping &mapping) {
  for (Value input : inputsOf(model)) {
    if (mapping.contains(input))
      continue;
    Operation *definer = input.getDefiningOp();
    if (definer && depth > 0 && definer->getNumRegions() == 0 &&
        isMovable(definer) && mutator.choices.chance(60) &&
        transplant(mutator, definer, place, depth - 1, mapping))
      continue;
    Value value = mutator.obtain(place, input.getType());
    if (!value)
      return nullptr;
    mapping.map(input, value);
  }
  return OpBuilder(place).clone(*model, mapping);
}

static bool spliceOp(Mutator &mutator) {
  constexpr unsigned maxDepth = 3;
  Operation *model = mutator.pickModel([](Operation *op) {
    return isCopyable(op) && symbolsUsedBy(op).empty();
  });
  Operation *place = mutator.pickOp(
      [&](Operation *op) { return model && !model->isProperAncestor(op); });
  IRMapping mapping;
  Operation *copy =
      place ? transplant(mutator, model, place, maxDepth, mapping) : nullptr;
  return copy && (copy->getNumResults() == 0 ||
                  mutator.putToUse(
                      mutator.choices.pick(ValueRange(copy->getResults()))));
}

/// Exchanges two successors, or two regions, that take the same arguments.
static bool swapBranches(Mutator &mutator) {
  Operation *op = mutator.pickOp([](Operation *op) {
    return op->getNumSuccessors() > 1 || op->getNumRegions() > 1;
  });
  if (!op)
    return false;
  bool hasSuccessors = op->getNumSuccessors() > 1;
  unsigned count = hasSuccessors ? op->getNumSuccessors() : op->getNumRegions();
  unsigned index = mutator.choices.below(count), next = (index + 1) % count;
  if (hasSuccessors) {
    Block *first = op->getSuccessor(index), *second = op->getSuccessor(next);
    op->setSuccessor(second, index);
    op->setSuccessor(first, next);
    return llvm::equal(first->getArgumentTypes(), second->getArgumentTypes());
  }
  Region &first = op->getRegion(index), &second = op->getRegion(next);
  if (first.empty() || second.empty() ||
      !llvm::equal(first.getArgumentTypes(), second.getArgumentTypes()))
    return false;
  Region held;
  held.takeBody(first);
  first.takeBody(second);
  second.takeBody(held);
  return true;
}

void assay::addOpMutations(MutationTable &table) {
  table.add({{"replace-op", 10, replaceOp},
             {"remove-op", 4, removeOp},
             {"duplicate-op", 4, duplicateOp},
             {"move-op", 5, moveOp},
             {"hoist-op", 2, hoistOp},
             {"splice-op", 8, spliceOp},
             {"swap-branches", 2, swapBranches}});
}
