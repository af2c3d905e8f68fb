#include "passes/ir/AnyFunction.h"

#include "passes/ir/Surgery.h"
#include "registry/Registry.h"

#include "mlir/IR/OpDefinition.h"

using namespace mlir;
using namespace assay;

AnyFunction AnyFunction::from(Operation *op) {
  bool isFunction = op->getNumRegions() == 1 && !op->getRegion(0).empty() &&
                    attributeOf(op, "function_type") && !isScheduleOp(op);
  return {isFunction ? op : nullptr};
}

AnyFunction AnyFunction::around(Operation *op) {
  while ((op = op->getParentOp())) {
    if (AnyFunction function = from(op))
      return function;
    if (op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
  }
  return {};
}

SmallVector<Operation *> AnyFunction::returns() const {
  SmallVector<Operation *> found;
  for (Block &block : body())
    if (!block.empty() &&
        block.back().getName().getStringRef().ends_with("return"))
      found.push_back(&block.back());
  return found;
}

Value AnyFunction::addArgument(Type type) const {
  return entry().addArgument(type, UnknownLoc::get(op->getContext()));
}

void AnyFunction::eraseArguments(const llvm::BitVector &doomed) const {
  if (auto all = dyn_cast_or_null<ArrayAttr>(attributeOf(op, "arg_attrs"))) {
    SmallVector<Attribute> kept;
    for (auto [index, attributes] : llvm::enumerate(all))
      if (index < doomed.size() && !doomed[index])
        kept.push_back(attributes);
    changeAttribute(op, "arg_attrs", ArrayAttr::get(op->getContext(), kept));
  }
  entry().eraseArguments(doomed);
}

/// Gives the list of attribute dictionaries `name` exactly `size` entries.
static void resizeAttributeList(Operation *op, StringRef name, size_t size) {
  auto list = dyn_cast_or_null<ArrayAttr>(attributeOf(op, name));
  if (!list || list.size() == size)
    return;
  SmallVector<Attribute> entries(list.getValue());
  entries.resize(size, DictionaryAttr::get(op->getContext()));
  changeAttribute(op, name, ArrayAttr::get(op->getContext(), entries));
}

FunctionType AnyFunction::typeOfBody() const {
  TypeRange results;
  if (SmallVector<Operation *> exits = returns(); !exits.empty())
    results = exits.front()->getOperandTypes();
  return FunctionType::get(op->getContext(), entry().getArgumentTypes(),
                           results);
}

void AnyFunction::updateType() const {
  auto attribute = dyn_cast<TypeAttr>(attributeOf(op, "function_type"));
  Type old = attribute ? attribute.getValue() : Type(), type = old;
  FunctionType ofBody = typeOfBody();
  ArrayRef<Type> inputs = ofBody.getInputs();
  std::optional<ArrayRef<Type>> results;
  if (!returns().empty())
    results = ofBody.getResults();

  if (auto builtin = dyn_cast_or_null<FunctionType>(old))
    type = builtin.clone(inputs, results.value_or(builtin.getResults()));
  for (auto retype : registered<EditTable>().functionTypes)
    if (Type other = retype(old, inputs, results))
      type = other;
  if (type != old)
    changeAttribute(op, "function_type", TypeAttr::get(type));
  resizeAttributeList(op, "arg_attrs", inputs.size());
  if (results)
    resizeAttributeList(op, "res_attrs", results->size());
}
