// Mutations that build expressions of ops that the program need not have yet.
// Nothing lists the ops: their traits give their arity, and their verifiers
// choose among a few guesses at their types.

#include "generators/builder/Literals.h"
#include "generators/mutation/Hint.h"
#include "generators/mutation/Mutator.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/ir/Surgery.h"
#include "registry/Registry.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace assay;
using namespace mlir;

/// Of an op with one to three operands, one or two results, and nothing else.
static std::optional<unsigned> plainArityOf(OperationName name) {
  if (!name.hasTrait<OpTrait::ZeroRegions>() ||
      !name.hasTrait<OpTrait::ZeroSuccessors>() ||
      !(name.hasTrait<OpTrait::OneResult>() ||
        name.hasTrait<OpTrait::NResults<2>::Impl>()))
    return std::nullopt;
  if (name.hasTrait<OpTrait::OneOperand>())
    return 1;
  if (name.hasTrait<OpTrait::NOperands<2>::Impl>())
    return 2;
  if (name.hasTrait<OpTrait::NOperands<3>::Impl>())
    return 3;
  return std::nullopt;
}

static bool holdsNumber(Type type) {
  return isa<IntegerType, IndexType, FloatType, VectorType>(type);
}

/// A plain op of a dialect that the program computes with.
static std::optional<OperationName> drawPlainOp(Mutator &mutator) {
  constexpr unsigned maxDraws = 8;
  Operation *model = mutator.pickModel([](Operation *op) {
    return op->isRegistered() && op->getNumResults() == 1 &&
           holdsNumber(op->getResult(0).getType());
  });
  if (!model)
    return std::nullopt;
  const auto &semantics = registered<SemanticsTable>();
  // MLIR's own search by dialect may give a range that is no range.
  auto names =
      llvm::filter_to_vector(model->getContext()->getRegisteredOperations(),
                             [&](RegisteredOperationName name) {
                               return &name.getDialect() == model->getDialect();
                             });
  for (unsigned draw = 0; draw < maxDraws; ++draw)
    if (OperationName name = mutator.choices.pick(names);
        plainArityOf(name) &&
        (semantics.hasOp(name.getStringRef()) ||
         !semantics.hasOp(model->getName().getStringRef())))
      return name;
  return std::nullopt;
}

/// `like`, with another type of element.
static Type drawTypeLike(Choices &choices, Type like) {
  MLIRContext *context = like.getContext();
  Type element = choices.chance(25)   ? drawFloatType(choices, context)
                 : choices.chance(10) ? IndexType::get(context)
                                      : drawIntegerType(choices, context);
  auto vector = dyn_cast<VectorType>(like);
  return vector ? vector.clone(element) : element;
}

/// An op called `name` that verifies, gives a `result`, and takes arguments of
/// `scratch`, by preference of the type `operand`. It lies in no block.
static Operation *guessOp(Choices &choices, OperationName name, Type result,
                          Type operand, Block &scratch) {
  constexpr unsigned maxGuesses = 8;
  Location place = UnknownLoc::get(name.getContext());
  Type bit = IntegerType::get(name.getContext(), 1);
  if (auto vector = dyn_cast<VectorType>(result))
    bit = vector.clone(bit);
  unsigned arity = *plainArityOf(name);
  for (unsigned guess = 0; guess < maxGuesses; ++guess) {
    Type type = guess == 0  ? operand
                : guess < 3 ? result
                            : drawTypeLike(choices, result);
    OperationState state(place, name);
    for (unsigned index = 0; index < arity; ++index)
      state.addOperands(scratch.addArgument(
          arity == 3 && index == 0 && guess != 1 ? bit : type, place));
    state.addTypes(result);
    if (!name.hasTrait<OpTrait::OneResult>())
      state.addTypes(guess % 2 ? result : bit);
    Operation *op = Operation::create(state);
    if (succeeded(verify(op)))
      return op;
    // It may need a predicate or the like.
    for (StringAttr attribute : name.getAttributeNames())
      if (!op->getAttr(attribute))
        op->setAttr(
            attribute,
            Builder(name.getContext()).getI64IntegerAttr(choices.below(10)));
    if (!name.getAttributeNames().empty() && succeeded(verify(op)))
      return op;
    op->destroy();
  }
  return nullptr;
}

/// Builds an op before `user`, with as many of `given` as its operands can be.
/// Gives its first result, or null.
static Value buildPlainOp(Mutator &mutator, OperationName name, Operation *user,
                          Type result, ArrayRef<Value> given) {
  Block scratch;
  Operation *op =
      plainArityOf(name) && holdsNumber(result)
          ? guessOp(mutator.choices, name, result,
                    given.empty() ? result : given.back().getType(), scratch)
          : nullptr;
  if (!op)
    return {};
  OpBuilder(user).insert(op);
  SmallVector<Value> left(given);
  bool isWhole = true;
  for (OpOperand &operand : op->getOpOperands()) {
    Type type = operand.get().getType();
    auto *fitting = llvm::find_if(
        left, [&](Value value) { return value.getType() == type; });
    Value value = fitting != left.end()        ? *fitting
                  : mutator.choices.chance(25) ? mutator.newConstant(op, type)
                                               : mutator.obtain(op, type);
    if (fitting != left.end())
      left.erase(fitting);
    isWhole &= value != nullptr;
    operand.set(value);
  }
  if (isWhole)
    return op->getResult(0);
  op->erase();
  return {};
}

static bool growOperand(Mutator &mutator) {
  OpOperand *operand = mutator.pickOperand();
  std::optional<OperationName> name = drawPlainOp(mutator);
  if (!operand || !name)
    return false;
  Value old = operand->get();
  Value grown = buildPlainOp(mutator, *name, operand->getOwner(), old.getType(),
                             mutator.choices.chance(70) ? ArrayRef(old)
                                                        : ArrayRef<Value>());
  if (grown)
    operand->set(grown);
  return grown != nullptr;
}

/// It changes all uses alike, and so keeps what a pass has matched.
static bool specialiseArgument(Mutator &mutator) {
  OpOperand *operand = mutator.pickOperand();
  auto argument =
      operand ? dyn_cast<BlockArgument>(operand->get()) : BlockArgument();
  if (!argument)
    return false;
  auto uses = llvm::to_vector(llvm::make_pointer_range(argument.getUses()));
  Operation *first = &argument.getOwner()->front();
  Type type = argument.getType();
  std::optional<OperationName> name = drawPlainOp(mutator);
  Value value = mutator.choices.chance(40) ? mutator.newConstant(first, type)
                : name && mutator.choices.chance(75)
                    ? buildPlainOp(mutator, *name, first, type, argument)
                    : mutator.pickValue(first, type, argument);
  if (value)
    for (OpOperand *use : uses)
      use->set(value);
  return value != nullptr;
}

/// Puts an op called `name` in the place of `op`, or a constant if it is one.
static bool rebuildAs(Mutator &mutator, Operation *op, OperationName name) {
  Type type = op->getResult(0).getType();
  Value value = name.hasTrait<OpTrait::ConstantLike>()
                    ? mutator.newConstant(op, type)
                    : buildPlainOp(mutator, name, op, type,
                                   llvm::to_vector(op->getOperands()));
  if (!value)
    return false;
  op->getResult(0).replaceAllUsesWith(value);
  if (op->use_empty())
    op->erase();
  return true;
}

static bool isRebuildable(Operation *op) {
  return op->getNumResults() > 0 && isMovable(op) && !op->use_empty();
}

static bool rebuildOp(Mutator &mutator) {
  Operation *op = mutator.pickOp(isRebuildable);
  std::optional<OperationName> name = drawPlainOp(mutator);
  return op && name && rebuildAs(mutator, op, *name);
}

namespace {
/// An integer that an op holds: a constant, or a predicate or the like.
struct HeldNumber {
  void set(uint64_t number) const {
    changeAttribute(
        op, name,
        IntegerAttr::get(
            value.getType(),
            APInt(64, number).sextOrTrunc(value.getValue().getBitWidth())));
  }
  uint64_t get() const {
    return value.getValue().sextOrTrunc(64).getZExtValue();
  }

  Operation *op = nullptr;
  StringRef name;
  IntegerAttr value;
};
} // namespace

static SmallVector<HeldNumber> numbersIn(Mutator &mutator, bool onlyConstants) {
  SmallVector<HeldNumber> numbers;
  mutator.pickOp([&](Operation *op) {
    if (!onlyConstants || constantValueOf(op))
      for (NamedAttribute attribute : attributesOf(op))
        if (auto value = dyn_cast<IntegerAttr>(attribute.getValue());
            value && value.getValue().getBitWidth() > 0)
          numbers.push_back({op, attribute.getName(), value});
    return false;
  });
  return numbers;
}

/// The constants of an idiom follow from each other, and from the width.
static bool relateConstant(Mutator &mutator) {
  SmallVector<HeldNumber> numbers = numbersIn(mutator, /*onlyConstants=*/true);
  if (numbers.empty())
    return false;
  HeldNumber changed = mutator.any(numbers);
  uint64_t other = mutator.any(numbers).get(),
           power = uint64_t{1} << other % 64,
           width = changed.value.getValue().getBitWidth(),
           top = uint64_t{1} << (width - 1) % 64;
  changed.set(mutator.choices.pick<uint64_t>(
      {other, -other, ~other, other - 1, other + 1, width - other, width - 1,
       width, width / 2, power, power - 1, -power, top, top - 1,
       static_cast<uint64_t>(llvm::countr_zero(other))}));
  return true;
}

SmallVector<Value> assay::valuesIn(Operation *program) {
  SmallVector<Value> values;
  program->walk([&](Block *block) {
    llvm::append_range(values, block->getArguments());
    for (Operation &op : *block)
      llvm::append_range(values, op.getResults());
  });
  return values;
}

static bool followValueHint(Mutator &mutator, const Hint &hint) {
  SmallVector<Value> values = valuesIn(mutator.program);
  if (std::max(hint.from, hint.to) >= values.size())
    return false;
  Type from = values[hint.from].getType(), to = values[hint.to].getType();
  if (from != to)
    retypeNumbers(
        mutator,
        [&](Type type) {
          return type == getElementTypeOrSelf(from) ? getElementTypeOrSelf(to)
                                                    : type;
        },
        isa<VectorType>(from) != isa<VectorType>(to));
  if (hint.kind == Hint::Type)
    return true;
  // It may be defined too late.
  if (Operation *late = values[hint.to].getDefiningOp(); late && isPure(late))
    for (Operation *user : values[hint.from].getUsers())
      if (user->getBlock() == late->getBlock() && user->isBeforeInBlock(late) &&
          llvm::all_of(late->getOperands(), [&](Value operand) {
            return llvm::is_contained(valuesVisibleAt(user), operand);
          }))
        late->moveBefore(user);
  SmallVector<OpOperand *> uses;
  for (OpOperand &use : values[hint.from].getUses())
    if (llvm::is_contained(valuesVisibleAt(use.getOwner()), values[hint.to]))
      uses.push_back(&use);
  if (uses.size() > 1 && mutator.choices.chance(70))
    uses = {mutator.any(uses)};
  for (OpOperand *use : uses)
    use->set(values[hint.to]);
  return !uses.empty();
}

static bool followNumberHint(Mutator &mutator, const Hint &hint) {
  SmallVector<HeldNumber> numbers = numbersIn(mutator, /*onlyConstants=*/false);
  llvm::erase_if(numbers, [&](const HeldNumber &number) {
    const APInt &bits = number.value.getValue();
    return bits != APInt(64, hint.from).sextOrTrunc(bits.getBitWidth());
  });
  // The comparison may be one of order, or of a sum or a difference.
  uint64_t step =
      hint.to - hint.from + mutator.choices.pick({0, 0, 0, 0, 1, -1});
  if (numbers.empty() || mutator.choices.chance(20)) {
    numbers = numbersIn(mutator, /*onlyConstants=*/true);
    step = mutator.choices.chance(30) ? -step : step;
  }
  if (numbers.empty())
    return false;
  // Equal constants may be one value to the pass.
  HeldNumber changed = mutator.any(numbers);
  bool changesAll = mutator.choices.chance(40);
  for (const HeldNumber &number : numbers)
    if (number.op == changed.op ? number.name == changed.name
                                : changesAll && number.value == changed.value)
      number.set(changed.get() + step);
  return true;
}

static bool followHint(Mutator &mutator) {
  const Hint *hint = mutator.options.hint;
  if (!hint || hint->kind != Hint::Op)
    return hint &&
           (hint->kind == Hint::Number ? followNumberHint
                                       : followValueHint)(mutator, *hint);
  Operation *op = mutator.pickOp([&](Operation *each) {
    return each->getName().getStringRef() == hint->fromOp &&
           isRebuildable(each);
  });
  auto name =
      RegisteredOperationName::lookup(hint->toOp, mutator.program.getContext());
  // Its other users may need it as it is.
  if (op && !op->getResult(0).hasOneUse() && !op->getResult(0).use_empty() &&
      mutator.choices.chance(60)) {
    auto uses =
        llvm::to_vector(llvm::make_pointer_range(op->getResult(0).getUses()));
    OpOperand *use = mutator.any(uses);
    op = OpBuilder(op).clone(*op);
    use->set(op->getResult(0));
  }
  if (!op || !name)
    return false;
  if (rebuildAs(mutator, op, *name))
    return true;
  // It may be a comparison, or an op of floats among integers, or the reverse.
  Builder types(op->getContext());
  Type from = getElementTypeOrSelf(op->getResult(0)),
       to = mutator.choices.chance(50) ? Type(types.getI1Type())
            : isa<FloatType>(from)     ? Type(types.getI32Type())
                                       : types.getF32Type();
  return retypeNumbers(
             mutator, [&](Type type) { return type == from ? to : type; },
             /*dropsVectors=*/false) &&
         rebuildAs(mutator, op, *name);
}

void assay::addExpressionMutations(MutationTable &table) {
  table.add(
      {{"grow-operand", 14, growOperand, /*keepsSyntax=*/true},
       {"specialise-argument", 8, specialiseArgument, /*keepsSyntax=*/true},
       {"rebuild-op", 8, rebuildOp, /*keepsSyntax=*/true},
       {"relate-constant", 5, relateConstant, /*keepsSyntax=*/true},
       {"follow-hint", 0, followHint, /*keepsSyntax=*/false}});
}
