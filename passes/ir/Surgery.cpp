#include "passes/ir/Surgery.h"

#include "registry/Registry.h"

#include "mlir/IR/OpDefinition.h"

using namespace mlir;
using namespace assay;

static NamedAttrList propertiesOf(Operation *op) {
  return dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute());
}

/// A property that the op refuses is left for the verifier to miss.
static void setProperties(Operation *op, const NamedAttrList &properties) {
  if (!properties.empty())
    (void)op->setPropertiesFromAttribute(
        properties.getDictionary(op->getContext()),
        [op] { return emitError(op->getLoc()); });
}

/// Puts an op with other result types and properties in the place of `op`, and
/// gives it the regions of `op`.
static Operation *rebuild(Operation *op, TypeRange resultTypes,
                          const NamedAttrList &properties) {
  OperationState state(
      op->getLoc(), op->getName(), op->getOperands(), resultTypes,
      op->getDiscardableAttrDictionary().getValue(), op->getSuccessors());
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *rebuilt = OpBuilder(op).create(state);
  setProperties(rebuilt, properties);
  return rebuilt;
}

SmallVector<NamedAttribute> assay::attributesOf(Operation *op) {
  SmallVector<NamedAttribute> all(propertiesOf(op).getAttrs());
  llvm::append_range(all, op->getDiscardableAttrs());
  return all;
}

Attribute assay::attributeOf(Operation *op, StringRef name) {
  if (Attribute attribute = op->getAttr(name))
    return attribute;
  return op->isRegistered() ? Attribute() : propertiesOf(op).get(name);
}

void assay::changeAttribute(Operation *op, StringRef name, Attribute value) {
  if (op->getDiscardableAttr(name))
    return op->setDiscardableAttr(name, value);
  NamedAttrList properties = propertiesOf(op);
  properties.set(name, value);
  setProperties(op, properties);
}

void assay::removeAttribute(Operation *op, StringRef name) {
  if (op->removeDiscardableAttr(name))
    return;
  // Only a new op gives a property its default.
  NamedAttrList properties = propertiesOf(op);
  properties.erase(name);
  op->replaceAllUsesWith(rebuild(op, op->getResultTypes(), properties));
  op->erase();
}

StringRef assay::symbolName(Operation *op) {
  auto name = dyn_cast_or_null<StringAttr>(attributeOf(op, "sym_name"));
  return name ? name.getValue() : "";
}

void assay::eraseOperand(Operation *op, unsigned index) {
  constexpr StringLiteral name = "operandSegmentSizes";
  if (auto sizes = dyn_cast_or_null<DenseI32ArrayAttr>(attributeOf(op, name))) {
    SmallVector<int32_t> shortened(sizes.asArrayRef());
    int64_t end = 0;
    for (int32_t &size : shortened) {
      end += size;
      if (index < end) {
        --size;
        break;
      }
    }
    changeAttribute(op, name,
                    DenseI32ArrayAttr::get(op->getContext(), shortened));
  }
  op->eraseOperand(index);
}

Operation *assay::eraseResult(Operation *op, unsigned index) {
  SmallVector<Value> kept(op->getResults());
  kept.erase(kept.begin() + index);
  Operation *rebuilt =
      rebuild(op, TypeRange(ValueRange(kept)), propertiesOf(op));
  for (auto [old, result] : llvm::zip_equal(kept, rebuilt->getResults()))
    old.replaceAllUsesWith(result);
  op->erase();
  return rebuilt;
}

void assay::dropLocations(Operation *module, bool keepsSymbols) {
  Location unknown = UnknownLoc::get(module->getContext());
  module->walk([&](Block *block) {
    for (BlockArgument argument : block->getArguments())
      argument.setLoc(unknown);
    for (Operation &op : *block)
      if (!keepsSymbols || symbolName(&op).empty())
        op.setLoc(unknown);
  });
}

bool assay::endsBlock(Operation *op) {
  if (op->isRegistered())
    return op->hasTrait<OpTrait::IsTerminator>();
  Operation *parent = op->getParentOp();
  return !op->getNextNode() && op->getNumResults() == 0 &&
         op->getNumRegions() == 0 && !parent->hasTrait<OpTrait::NoTerminator>();
}

bool assay::isScheduleOp(Operation *op) {
  return op->getName().getDialectNamespace() == "transform";
}

Value assay::makeConstant(OpBuilder &builder, Type type, int64_t number) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && (isa<BaseMemRefType>(type) || !shaped.hasStaticShape()))
    return nullptr;
  Type element = shaped ? shaped.getElementType() : type;
  TypedAttr value;
  if (isa<FloatType>(element))
    value = FloatAttr::get(element, static_cast<double>(number));
  else if (element.isSignlessIntOrIndex())
    value = builder.getIntegerAttr(element, number);
  else
    return nullptr;
  if (shaped)
    value = cast<TypedAttr>(DenseElementsAttr::get(shaped, Attribute(value)));
  return registered<EditTable>().constant(builder, value);
}

SmallVector<int64_t> assay::simplerNumbers(int64_t number) {
  SmallVector<int64_t> simpler;
  auto offer = [&](int64_t other) {
    bool isNearer = llvm::AbsoluteValue(other) < llvm::AbsoluteValue(number);
    if (isNearer && !llvm::is_contained(simpler, other))
      simpler.push_back(other);
  };
  offer(0);
  offer(1);
  if (number < 0)
    offer(-1);
  offer(2);
  offer(number / 2);
  // Counting down from a large number would take for ever.
  if (number > 0 && number <= 16)
    offer(number - 1);
  return simpler;
}

bool assay::hasImpliedBody(Operation *op) {
  return op->getNumRegions() &&
         llvm::any_of(registered<EditTable>().impliedBodies,
                      [&](auto isImplied) { return isImplied(op); });
}

SmallVector<StringRef> assay::symbolsUsedBy(Operation *op) {
  SmallVector<StringRef> names;
  for (NamedAttribute attribute : attributesOf(op))
    attribute.getValue().walk([&](SymbolRefAttr symbol) {
      names.push_back(symbol.getRootReference());
    });
  return names;
}
