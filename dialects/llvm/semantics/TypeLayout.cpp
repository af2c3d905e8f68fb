#include "dialects/llvm/semantics/TypeLayout.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

bool assay::isAggregate(Type type) {
  return isa<LLVM::LLVMArrayType, LLVM::LLVMStructType>(type);
}

uint64_t assay::numMembers(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return array.getNumElements();
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  return record ? record.getBody().size() : 0;
}

Type assay::memberType(Type aggregate, uint64_t index) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(aggregate))
    return array.getElementType();
  return cast<LLVM::LLVMStructType>(aggregate).getBody()[index];
}

TypeLayout::TypeLayout(Operation *module)
    : rules{{'i', 8, 8, 8},    {'i', 16, 16, 16}, {'i', 32, 32, 32},
            {'i', 64, 32, 64}, {'a', 0, 8, 64},   {'p', 0, 64, 64, 64, 64}} {
  if (module->getRawDictionaryAttrs().empty())
    return;
  if (auto text = module->getAttrOfType<StringAttr>("llvm.data_layout"))
    readString(text);
  else
    readSpecification(module->getAttr("dlti.dl_spec"));
}

void TypeLayout::readString(StringRef text) {
  for (StringRef entry : llvm::split(text, '-')) {
    if (entry.equals_insensitive("e"))
      bigEndian = entry == "E";
    if (entry.empty() || !StringRef("ifvap").contains(entry.front()))
      continue;
    SmallVector<uint64_t, 5> numbers;
    for (StringRef field : llvm::split(entry.drop_front(), ':'))
      field.getAsInteger(10, numbers.emplace_back(0));
    numbers.resize(5);
    if (entry.front() == 'p')
      setRule(
          {'p', numbers[0], numbers[2], numbers[3], numbers[1], numbers[4]});
    else
      setRule({entry.front(), numbers[0], numbers[1], numbers[2]});
  }
}

void TypeLayout::readSpecification(Attribute attribute) {
  auto specification = dyn_cast_or_null<DataLayoutSpecInterface>(attribute);
  if (!specification)
    return;
  for (DataLayoutEntryInterface entry : specification.getEntries()) {
    if (auto name = dyn_cast<StringAttr>(entry.getKey())) {
      auto value = dyn_cast<StringAttr>(entry.getValue());
      bigEndian |= name == "dlti.endianness" && value && value == "big";
      continue;
    }
    auto values = dyn_cast<DenseIntElementsAttr>(entry.getValue());
    if (!values)
      continue;
    SmallVector<uint64_t, 4> numbers;
    for (const APInt &number : values)
      numbers.push_back(number.getLimitedValue());
    numbers.resize(4);
    auto type = cast<Type>(entry.getKey());
    if (auto pointer = dyn_cast<LLVM::LLVMPointerType>(type))
      setRule({'p', pointer.getAddressSpace(), numbers[1], numbers[2],
               numbers[0], numbers[3]});
    else if (type.isIntOrFloat())
      setRule({type.isInteger() ? 'i' : 'f', type.getIntOrFloatBitWidth(),
               numbers[0], numbers[1]});
  }
}

void TypeLayout::setRule(Rule rule) {
  constexpr uint64_t mostBits = 1 << 16;
  auto asAlignment = [&](uint64_t bits) {
    return llvm::PowerOf2Ceil(std::clamp<uint64_t>(bits, 8, mostBits));
  };
  rule.abi = asAlignment(rule.abi);
  rule.preferred = std::max(rule.abi, asAlignment(rule.preferred));
  rule.width = std::clamp<uint64_t>(rule.width, 1, mostBits);
  if (rule.indexWidth == 0 || rule.indexWidth > rule.width)
    rule.indexWidth = rule.width;
  llvm::erase_if(rules, [&](const Rule &other) {
    return other.kind == rule.kind && other.key == rule.key;
  });
  rules.push_back(rule);
}

const TypeLayout::Rule *TypeLayout::findRule(char kind, uint64_t key) const {
  const Rule *found = llvm::find_if(rules, [&](const Rule &rule) {
    return rule.kind == kind && rule.key == key;
  });
  return found == rules.end() ? nullptr : found;
}

/// The rule of the narrowest integer that is wide enough, or of the widest.
const TypeLayout::Rule &TypeLayout::integerRule(uint64_t width) const {
  const Rule *best = findRule('i', 8);
  for (const Rule &rule : rules)
    if (rule.kind == 'i' &&
        (best->key < width ? rule.key > best->key
                           : rule.key >= width && rule.key < best->key))
      best = &rule;
  return *best;
}

const TypeLayout::Rule &TypeLayout::pointerRule(Type pointer) const {
  const Rule *own =
      findRule('p', cast<LLVM::LLVMPointerType>(pointer).getAddressSpace());
  return own ? *own : *findRule('p', 0);
}

unsigned TypeLayout::indexBitsOf(Type pointer) const {
  return pointerRule(pointer).indexWidth;
}

uint64_t TypeLayout::bitsOf(Type type) const {
  if (type.isIntOrFloat())
    return type.getIntOrFloatBitWidth();
  if (isa<LLVM::LLVMPointerType>(type))
    return pointerRule(type).width;
  if (isa<LLVM::LLVMPPCFP128Type>(type))
    return 128;
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || vector.isScalable() || vector.getRank() != 1)
    return 0;
  return std::min(llvm::SaturatingMultiply<uint64_t>(
                      vector.getNumElements(), bitsOf(vector.getElementType())),
                  TypeExtent::maxSize);
}

TypeExtent TypeLayout::extentOf(Type type) const {
  if (isAggregate(type)) {
    // A struct that contains itself finds this entry, and so has no size.
    auto [known, isNew] = aggregates.try_emplace(type);
    if (!isNew)
      return known->second;
    TypeExtent extent = measure(type);
    return aggregates[type] = extent;
  }
  uint64_t bits = bitsOf(type);
  if (bits == 0)
    return {};
  uint64_t bytes = llvm::divideCeil(bits, 8);
  const Rule *rule = type.isInteger() ? &integerRule(bits)
                     : isa<LLVM::LLVMPointerType>(type)
                         ? &pointerRule(type)
                         : findRule(isa<VectorType>(type) ? 'v' : 'f', bits);
  uint64_t abi = rule ? rule->abi / 8 : llvm::PowerOf2Ceil(bytes);
  return {bytes, llvm::alignTo(bytes, abi), abi,
          rule ? rule->preferred / 8 : abi, true};
}

TypeExtent TypeLayout::measure(Type type) const {
  if (isa<LLVM::LLVMArrayType>(type)) {
    TypeExtent extent = extentOf(memberType(type, 0));
    extent.storeSize = extent.allocSize = offsetOf(type, numMembers(type));
    return extent;
  }
  auto record = cast<LLVM::LLVMStructType>(type);
  bool isSized = !record.isOpaque();
  uint64_t alignment = 1;
  for (Type field : record.getBody()) {
    TypeExtent extent = extentOf(field);
    isSized &= extent.isSized;
    if (!record.isPacked())
      alignment = std::max(alignment, extent.abiAlignment);
  }
  uint64_t size = llvm::alignTo(offsetOf(type, numMembers(type)), alignment);
  const Rule &least = *findRule('a', 0);
  uint64_t abi = record.isPacked() ? 1 : std::max(alignment, least.abi / 8);
  return {size, llvm::alignTo(size, abi), abi,
          std::max(alignment, least.preferred / 8), isSized};
}

uint64_t TypeLayout::offsetOf(Type aggregate, uint64_t index) const {
  auto record = dyn_cast<LLVM::LLVMStructType>(aggregate);
  if (!record)
    return std::min(llvm::SaturatingMultiply(
                        index, extentOf(memberType(aggregate, 0)).allocSize),
                    TypeExtent::maxSize);
  uint64_t offset = 0;
  for (auto [position, field] : llvm::enumerate(record.getBody())) {
    TypeExtent extent = extentOf(field);
    if (!record.isPacked())
      offset = llvm::alignTo(offset, extent.abiAlignment);
    if (position == index)
      break;
    offset = std::min(offset + extent.allocSize, TypeExtent::maxSize);
  }
  return offset;
}
