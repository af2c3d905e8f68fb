// Attributes as values: numbers in registers, and elements in constant blocks.

#include "oracles/translate/Constants.h"

#include "oracles/translate/Translator.h"
#include "oracles/translate/values/AttributeNumbers.h"

#include "mlir/IR/DialectResourceBlobManager.h"

#include <cstring>

using namespace assay;
using namespace mlir;

/// The input slot of a resource without contents. A context renames a resource
/// that it reads again, by appending a number, so a target may call it
/// otherwise than its source does.
static std::string nameOfElidedResource(ModuleTranslator &module, StringRef key,
                                        uint64_t size) {
  std::string ending = " of " + std::to_string(size) + " bytes";
  std::string name = ("resource " + key + ending).str();
  if (&module.symbols == &module.interface.source)
    return name;
  auto stemOf = [&](StringRef slot) {
    return slot.consume_back(ending) ? slot.rtrim("0123456789_") : "";
  };
  SmallVector<StringRef> candidates;
  for (const core::InputSlot &slot : module.interface.slots)
    if (stemOf(slot.name) == stemOf(name))
      candidates.push_back(slot.name);
  if (candidates.empty() || llvm::is_contained(candidates, name))
    return name;
  if (candidates.size() > 1)
    module.fail(
        Verdict::Unsupported, nullptr,
        "elided resources of one size, whose names differ only in a number");
  return candidates.front().str();
}

std::optional<GlobalDefinition>
assay::describeDenseGlobal(ModuleTranslator &module, ShapedType type,
                           ElementsAttr value) {
  if (value)
    return module.describeElements(value);
  const TypeInfo *element = module.findType(type.getElementType());
  if (!element || element->parts.empty() ||
      element->parts[0].kind != Part::Data)
    return std::nullopt;
  GlobalDefinition definition{.storage = {element->elementBytes(), 64},
                              .element = element};
  for (int64_t size : type.getShape())
    definition.storage.size =
        llvm::SaturatingMultiply<uint64_t>(definition.storage.size, size);
  return definition;
}

std::optional<GlobalDefinition>
ModuleTranslator::describeElements(ElementsAttr value) {
  std::optional<GlobalDefinition> definition =
      describeDenseGlobal(*this, value.getShapedType(), {});
  // `addGlobal` refuses what is too large, so it need not be spelt out.
  if (!definition || definition->storage.size > maxGlobalBytes)
    return definition;
  core::Global &storage = definition->storage;
  Part part = definition->element->parts[0];

  if (auto resource = dyn_cast<DenseResourceElementsAttr>(value)) {
    if (const AsmResourceBlob *blob = resource.getRawHandle().getBlob()) {
      if (blob->getData().size() != storage.size)
        return std::nullopt;
      storage.data.assign(blob->getData().begin(), blob->getData().end());
      return definition;
    }
    std::string name = nameOfElidedResource(
        *this, resource.getRawHandle().getKey(), storage.size);
    assume("the contents of elided resources are inputs");
    initializeFromInput(*definition, name);
    return definition;
  }

  storage.data.resize(storage.size);
  uint64_t stride = core::elementBytes(part.width), position = 0;
  bool isRead = forEachNumber(value, [&](const APInt &number, Type) {
    if (position < storage.size && number.getBitWidth() == part.width)
      std::memcpy(&storage.data[position], number.getRawData(),
                  llvm::divideCeil(part.width, 8));
    position += stride;
  });
  if (!isRead || position != storage.size)
    return std::nullopt;
  return definition;
}

int32_t ModuleTranslator::constantBlock(ElementsAttr value, Operation *user) {
  const void *key = value.getAsOpaquePointer();
  if (int32_t known = blocks.lookup(key))
    return known;
  std::optional<GlobalDefinition> definition = describeElements(value);
  if (!definition) {
    fail(Verdict::Unsupported, user, "this kind of constant");
    return 0;
  }
  definition->storage.isConstant = true;
  return blocks[key] = addGlobal(std::move(*definition));
}

void Translator::bindConstant(Value value, Attribute attribute) {
  const TypeInfo &type = info(value.getType());
  auto elements = dyn_cast<ElementsAttr>(attribute);
  if (elements && (type.kind == TypeInfo::Tensor ||
                   isa<DenseResourceElementsAttr>(attribute))) {
    core::Pointer first{
        constant(32, module.constantBlock(elements, value.getDefiningOp())),
        i64(0)};
    if (type.kind != TypeInfo::Tensor)
      return bind(value, loadParts(first, type));
    return bindBorrowed(
        value, View::dense(first, *type.element,
                           sizes(elements.getShapedType().getShape(), {})));
  }

  Scalars numbers;
  bool isRead =
      !type.isBuffer() &&
      forEachNumber(attribute, [&](const APInt &number, Type) {
        size_t index = numbers.size();
        numbers.push_back(
            index < type.parts.size()
                ? constant(number.sextOrTrunc(type.parts[index].width))
                : Scalar());
      });
  if (!isRead || numbers.size() != type.parts.size())
    return unsupported("this kind of constant");
  bind(value, numbers);
}
