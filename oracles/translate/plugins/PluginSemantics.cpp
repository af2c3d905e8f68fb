#include "oracles/translate/plugins/PluginSemantics.h"

#include "oracles/translate/values/TypeName.h"
#include "passes/ir/Diagnostics.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;

/// How often a rule may give ops or types that have a rule in their turn.
static constexpr unsigned maxExpansionDepth = 16;

/// Holds the types that a copied op had. They keep two uninterpreted ops apart
/// whose types have one representation, and mark an op that no rule has built.
static constexpr StringLiteral writtenTypes = "assay.types";

static FunctionType typesOfOp(Operation *op) {
  return FunctionType::get(op->getContext(), op->getOperandTypes(),
                           op->getResultTypes());
}

static bool holdsElements(Type type) {
  return isa<VectorType, TensorType>(type);
}

namespace {

class ModuleExpander {
public:
  explicit ModuleExpander(const PluginSemantics &semantics);

  OwningOpRef<ModuleOp> run(ModuleOp module);
  Type represent(Type type);

  const PluginSemantics::Rule *ruleOf(Operation *op) const {
    auto found = semantics.ops.find(op->getName().getStringRef());
    return found == semantics.ops.end() ? nullptr : &found->second;
  }
  /// Replaces `copy` by what the rule of `written` gives.
  void expand(Operation *written, Operation *copy, unsigned depth);

  /// The op of the given module that is being expanded.
  Operation *current = nullptr;

private:
  bool isAffected(Operation *op);
  void retype(Operation *written, Operation *copy);

  const PluginSemantics &semantics;
  AttrTypeReplacer replacer;
};

/// One application of a rule. It builds just before `copy`.
class OpExpansion final : public plugin::Expansion {
public:
  OpExpansion(ModuleExpander &expander, Operation *written, Operation *copy)
      : expander(expander), written(written), copy(copy),
        ops(copy->getLoc(), copy), inputs(copy->getOperands()),
        outputs(copy->getResultTypes()) {}

  /// Sets `results`, or else `problem`.
  void apply(const PluginSemantics::Rule &rule);
  Operation *note(StringRef name, const Twine &text, ValueRange values = {}) {
    return create(name, values, {},
                  ops.getNamedAttr("text", ops.getStringAttr(text)));
  }

  ImplicitLocOpBuilder &builder() override { return ops; }
  Operation *op() override { return written; }
  ValueRange operands() override { return inputs; }
  TypeRange resultTypes() override { return outputs; }
  BlockRange successors() override { return copy->getSuccessors(); }
  MutableArrayRef<Region> regions() override { return copy->getRegions(); }
  Type represent(Type type) override { return expander.represent(type); }
  void yield(ValueRange values) override {
    results.assign(values.begin(), values.end());
  }

  Value operand(unsigned index) override {
    if (index < inputs.size())
      return inputs[index];
    unsupported("it has no operand " + Twine(index));
    return unspecified(inputs.empty() ? ops.getI64Type() : inputs[0].getType());
  }
  Type resultType(unsigned index) override {
    if (index < outputs.size())
      return outputs[index];
    unsupported("it has no result " + Twine(index));
    return ops.getI64Type();
  }
  void undefinedIf(Value condition, StringRef reason) override {
    if (isCondition(condition))
      note("assay.undefined_if", reason, condition)
          ->setLoc(OpaqueLoc::get(expander.current, ops.getLoc()));
  }
  Value poisonIf(Value condition, Value value) override {
    if (isa<BaseMemRefType>(value.getType()))
      unsupported("its rule poisons a memref");
    return isCondition(condition)
               ? compute("assay.poison_if", {condition, value})
               : value;
  }
  Value unspecified(Type type) override {
    return compute("assay.unspecified", {}, type);
  }
  void unsupported(const Twine &what) override {
    if (!problem)
      problem = what.str();
  }
  SmallVector<Value> inlineRegion(unsigned index,
                                  ValueRange arguments) override;

  SmallVector<Value> results;
  std::optional<std::string> problem;

private:
  bool isCondition(Value value) {
    if (!value || !value.getType().isSignlessInteger(1))
      unsupported("its rule gives a condition that is no i1");
    return !problem;
  }
  void applyOnce(const PluginSemantics::Rule &rule);
  void applyToElements(const PluginSemantics::Rule &rule);

  ModuleExpander &expander;
  Operation *written, *copy;
  ImplicitLocOpBuilder ops;
  SmallVector<Value> inputs;
  SmallVector<Type> outputs;
};

struct RuleCollector final : plugin::Semantics {
  RuleCollector(PluginSemantics &rules, StringRef owner)
      : rules(rules), owner(owner) {}

  void op(StringRef name, OpRule rule) override {
    rules.ops[name] = {std::move(rule), /*isElementwise=*/false, owner};
  }
  void elementwise(StringRef name, OpRule rule) override {
    rules.ops[name] = {std::move(rule), /*isElementwise=*/true, owner};
  }
  void type(StringRef name, TypeRule rule) override {
    rules.types[name] = std::move(rule);
  }

  PluginSemantics &rules;
  std::string owner;
};

} // namespace

SmallVector<Value> OpExpansion::inlineRegion(unsigned index,
                                             ValueRange arguments) {
  Region *region = index < regions().size() ? &regions()[index] : nullptr;
  if (!region || !region->hasOneBlock() || region->front().empty() ||
      !llvm::equal(region->getArgumentTypes(), arguments.getTypes())) {
    unsupported("region " + Twine(index) +
                " is not one block with the arguments that its rule gives");
    return {};
  }
  IRMapping mapping;
  mapping.map(region->getArguments(), arguments);
  for (Operation &inner : llvm::drop_end(region->front()))
    ops.clone(inner, mapping);
  SmallVector<Value> yielded;
  for (Value value : region->front().back().getOperands())
    yielded.push_back(mapping.lookupOrDefault(value));
  return yielded;
}

void OpExpansion::applyOnce(const PluginSemantics::Rule &rule) {
  OpBuilder::InsertionGuard guard(ops);
  rule.expand(*this);
  if (llvm::is_contained(results, Value()) ||
      !llvm::equal(ValueRange(results).getTypes(), outputs))
    unsupported("its rule does not yield a value of each result's type");
}

void OpExpansion::applyToElements(const PluginSemantics::Rule &rule) {
  FunctionType type = typesOfOp(written);
  Type shape = *llvm::find_if(type.getInputs(), holdsElements);
  auto isAlike = [&](Type other) {
    return holdsElements(other) &&
           isa<VectorType>(other) == isa<VectorType>(shape) &&
           succeeded(verifyCompatibleShape(other, shape));
  };
  if (!llvm::all_of(type.getResults(), isAlike) ||
      !llvm::all_of(type.getInputs(), [&](Type other) {
        return isAlike(other) || !isa<ShapedType>(represent(other));
      }))
    return unsupported("its operands and results differ in shape");

  Operation *map = create("assay.map", inputs, outputs, {}, /*regions=*/1);
  OpBuilder::InsertionGuard guard(ops);
  Block *body = ops.createBlock(&map->getRegion(0));
  for (Value &input : inputs)
    input = body->addArgument(getElementTypeOrSelf(input), ops.getLoc());
  for (Type &output : outputs)
    output = getElementTypeOrSelf(output);
  applyOnce(rule);
  if (!problem)
    create("assay.yield", results);
  yield(map->getResults());
}

void OpExpansion::apply(const PluginSemantics::Rule &rule) {
  if (rule.isElementwise &&
      llvm::any_of(written->getOperandTypes(), holdsElements))
    return applyToElements(rule);
  applyOnce(rule);
}

ModuleExpander::ModuleExpander(const PluginSemantics &semantics)
    : semantics(semantics) {
  replacer.addReplacement(
      [&semantics](Type type) -> std::optional<std::pair<Type, WalkResult>> {
        std::string storage;
        auto rule = semantics.types.find(nameOfType(type, storage));
        if (rule == semantics.types.end())
          return std::nullopt;
        Type given = rule->second(type);
        return std::pair(given ? given : type, WalkResult::skip());
      });
}

Type ModuleExpander::represent(Type type) {
  Type result = type;
  for (unsigned depth = 0; depth < maxExpansionDepth; ++depth) {
    Type next = replacer.replace(result);
    if (next == result)
      return result;
    result = next;
  }
  return type;
}

bool ModuleExpander::isAffected(Operation *op) {
  auto changes = [&](Type type) { return represent(type) != type; };
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (llvm::any_of(block.getArgumentTypes(), changes))
        return true;
  return ruleOf(op) || llvm::any_of(op->getResultTypes(), changes);
}

void ModuleExpander::retype(Operation *written, Operation *copy) {
  for (Value result : copy->getResults())
    result.setType(represent(result.getType()));
  for (Region &region : copy->getRegions())
    for (Block &block : region)
      for (Value argument : block.getArguments())
        argument.setType(represent(argument.getType()));
  for (NamedAttribute attribute : written->getAttrDictionary())
    if (auto held = dyn_cast<TypeAttr>(attribute.getValue()))
      copy->setAttr(attribute.getName(),
                    TypeAttr::get(represent(held.getValue())));
  copy->setDiscardableAttr(writtenTypes, TypeAttr::get(typesOfOp(written)));
}

/// Why `op`, which a rule has built, is invalid. A terminator waits for its
/// parent, which is expanded after it.
static std::optional<std::string> flawOfNewOp(Operation *op) {
  FirstError error(*op->getContext());
  if (llvm::is_contained(op->getOperands(), Value()))
    return "an operand is null";
  if (op->isRegistered() && !op->hasTrait<OpTrait::IsTerminator>() &&
      (failed(op->getName().verifyInvariants(op)) ||
       failed(op->getName().verifyRegionInvariants(op))))
    return error.text;
  return std::nullopt;
}

void ModuleExpander::expand(Operation *written, Operation *copy,
                            unsigned depth) {
  const PluginSemantics::Rule &rule = *ruleOf(written);
  OpExpansion expansion(*this, written, copy);
  // With the op's name and attributes, an expansion changes whenever the op
  // does, so the passes are not said to have changed nothing.
  Operation *start = expansion.note(
      "assay.assume", "ops mean what the plugin '" + rule.owner + "' says");
  start->setAttr("name", written->getName().getIdentifier());
  start->setAttr("attributes", written->getAttrDictionary());
  start->setAttr(writtenTypes, TypeAttr::get(typesOfOp(written)));
  if (depth < maxExpansionDepth)
    expansion.apply(rule);
  else
    expansion.unsupported("its rule does not end");

  auto built = [&] {
    return llvm::make_range(std::next(start->getIterator()),
                            copy->getIterator());
  };
  SmallVector<Operation *> pending;
  for (Operation &top : built())
    top.walk([&](Operation *op) {
      if (expansion.problem || op->getDiscardableAttr(writtenTypes))
        return;
      if (ruleOf(op))
        pending.push_back(op);
      else if (std::optional<std::string> flaw = flawOfNewOp(op))
        expansion.unsupported("its rule gives invalid IR: " + *flaw);
    });

  if (expansion.problem) {
    for (Operation &op : built())
      op.dropAllReferences();
    while (start->getNextNode() != copy)
      start->getNextNode()->erase();
    expansion.builder().setInsertionPoint(copy);
    expansion.note(
        "assay.unsupported",
        llvm::formatv("op {0}: {1}", written->getName(), *expansion.problem));
    copy->setDiscardableAttr(writtenTypes, start->getAttr(writtenTypes));
    return;
  }
  copy->replaceAllUsesWith(expansion.results);
  copy->erase();
  for (Operation *op : pending)
    expand(op, op, depth + 1);
}

OwningOpRef<ModuleOp> ModuleExpander::run(ModuleOp module) {
  if (!module
           .walk([&](Operation *op) {
             return isAffected(op) ? WalkResult::interrupt()
                                   : WalkResult::advance();
           })
           .wasInterrupted())
    return nullptr;
  IRMapping copies;
  OwningOpRef<ModuleOp> result = cast<ModuleOp>(module->clone(copies));
  module.walk([&](Operation *op) { retype(op, copies.lookup(op)); });
  module.walk([&](Operation *op) {
    current = op;
    if (ruleOf(op) && op != module)
      expand(op, copies.lookup(op), /*depth=*/0);
  });
  return result;
}

PluginSemantics::PluginSemantics(ArrayRef<const plugin::Info *> extensions) {
  for (const plugin::Info *info : extensions) {
    RuleCollector collector(*this, info->name);
    if (info->addSemantics)
      info->addSemantics(collector);
  }
}

OwningOpRef<ModuleOp> PluginSemantics::operator()(ModuleOp module) const {
  if (ops.empty() && types.empty())
    return nullptr;
  return ModuleExpander(*this).run(module);
}
