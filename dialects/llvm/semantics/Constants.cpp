// The `llvm` dialect's constants and globals.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/semantics/Representation.h"
#include "oracles/translate/values/AttributeNumbers.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;

using NumberVisitor = function_ref<void(const APInt &)>;

static bool forEachResourceNumber(DenseResourceElementsAttr attribute,
                                  NumberVisitor visit) {
  ArrayRef<char> bytes = attribute.getData();
  Type element = attribute.getElementType();
  if (!element.isIntOrFloat() || bytes.empty())
    return false;
  unsigned size = llvm::divideCeil(element.getIntOrFloatBitWidth(), 8);
  for (; bytes.size() >= size; bytes = bytes.drop_front(size)) {
    APInt number(size * 8, 0);
    llvm::LoadIntFromMemory(
        number, reinterpret_cast<const uint8_t *>(bytes.data()), size);
    visit(number);
  }
  return true;
}

/// Visits each number in `attribute`, which initialises `type`, as bits that
/// are to be sign-extended or truncated. False if it holds anything but
/// numbers.
static bool forEachNumberOf(const TypeLayout &layout, Attribute attribute,
                            Type type, NumberVisitor visit) {
  if (auto text = dyn_cast<StringAttr>(attribute)) {
    for (uint8_t character : text.getValue().bytes())
      visit(APInt(8, character));
  } else if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute)) {
    return forEachResourceNumber(resource, visit);
  } else if (isa<LLVM::ZeroAttr>(attribute)) {
    forEachLeaf(layout, type, [&](Type leaf, uint64_t) {
      for (unsigned lane = numLanes(leaf); lane > 0; --lane)
        visit(APInt(1, 0));
    });
  } else if (auto members = dyn_cast<ArrayAttr>(attribute)) {
    return members.size() == numMembers(type) &&
           llvm::all_of(llvm::enumerate(members), [&](auto member) {
             return forEachNumberOf(layout, member.value(),
                                    memberType(type, member.index()), visit);
           });
  } else {
    return forEachNumber(attribute, [&](const APInt &number, Type own) {
      bool isUnsigned = own.isUnsignedInteger() || own.isInteger(1);
      visit(isUnsigned ? number.zext(number.getBitWidth() + 1) : number);
    });
  }
  return true;
}

static void translateLLVMConstant(Translator &t, LLVM::ConstantOp op) {
  SmallVector<APInt, 1> numbers;
  auto shaped = dyn_cast<ElementsAttr>(op.getValue());
  bool isKnown =
      (!shaped || shaped.getNumElements() <= TypeInfo::maxParts) &&
      forEachNumberOf(layoutAt(t.module, op), op.getValue(), op.getType(),
                      [&](const APInt &number) { numbers.push_back(number); });
  // The verifier lets a number have another width than its part, and lets one
  // number stand for a vector of them.
  Scalars parts;
  size_t next = 0;
  for (const Part &part : t.info(op.getType()).parts) {
    if (!isKnown || next >= numbers.size())
      return t.unsupported("this kind of llvm.mlir.constant");
    parts.push_back(t.constant(numbers[next].sextOrTrunc(part.width)));
    next += numbers.size() > 1 && part.kind != Part::PointerBlock;
  }
  t.bind(op, parts);
}

/// The bytes of `type` with the value `attribute`; the padding is zero.
static std::optional<std::vector<uint8_t>>
bytesOfConstant(const TypeLayout &layout, Attribute attribute, Type type) {
  std::vector<uint8_t> bytes(layout.extentOf(type).allocSize);
  if (isa<LLVM::ZeroAttr>(attribute))
    return bytes;
  std::vector<APInt> numbers;
  bool fits =
      forEachNumberOf(layout, attribute, type,
                      [&](const APInt &number) { numbers.push_back(number); });
  ArrayRef<APInt> rest = numbers;
  forEachLeaf(layout, type, [&](Type leaf, uint64_t offset) {
    uint64_t lanes = numLanes(leaf), size = layout.extentOf(leaf).storeSize;
    uint64_t width = layout.bitsOf(leaf) / lanes;
    fits &= rest.size() >= lanes;
    if (!fits)
      return;
    APInt bits(size * 8, 0);
    bool isBig = layout.isBigEndian();
    for (uint64_t lane = 0; lane < lanes; ++lane)
      bits.insertBits(rest.consume_front().sextOrTrunc(width),
                      width * (isBig ? lanes - 1 - lane : lane));
    for (uint64_t byte = 0; byte < size; ++byte)
      bytes[offset + (isBig ? size - 1 - byte : byte)] =
          bits.extractBitsAsZExtValue(8, byte * 8);
  });
  return fits && rest.empty() ? std::optional(std::move(bytes)) : std::nullopt;
}

/// The numbers that `type` is an array of, if they lie as a memref's would.
static const TypeInfo *findArrayElement(ModuleTranslator &module,
                                        const TypeLayout &layout, Type type) {
  while (isa<LLVM::LLVMArrayType>(type))
    type = memberType(type, 0);
  if (!type.isIntOrFloat() || layout.isBigEndian() ||
      layout.extentOf(type).allocSize !=
          core::elementBytes(layout.bitsOf(type)))
    return nullptr;
  return module.findType(type);
}

/// Makes the odd-width numbers of an initialised global look as a store leaves
/// them, so that a load of their type is defined.
static void markPartialBytes(Translator &t, const TypeLayout &layout, Type type,
                             Scalar block) {
  forEachLeaf(layout, type, [&](Type leaf, int64_t offset) {
    unsigned odd = layout.bitsOf(leaf) % 8;
    if (odd == 0)
      return;
    if (!layout.isBigEndian())
      offset += layout.bitsOf(leaf) / 8;
    core::Pointer byte = {block, t.i64(offset)};
    t.store(byte, t.load(byte, odd), 1, core::UnspecifiedPadding);
  });
}

static std::optional<GlobalDefinition>
describeLLVMGlobal(ModuleTranslator &module, Operation *generic) {
  constexpr uint64_t maxInitialisedBytes = uint64_t{1} << 26;
  auto op = cast<LLVM::GlobalOp>(generic);
  const TypeLayout &layout = layoutAt(module, op);
  Type type = op.getType();
  TypeExtent extent = layout.extentOf(type);
  if (!extent.isSized)
    return std::nullopt;
  GlobalDefinition global;
  global.storage.size = extent.allocSize;
  global.storage.alignment =
      llvm::bit_floor(std::max<uint64_t>(op.getAlignment().value_or(0), 1));
  if (!op.getAlignment())
    global.storage.alignment = extent.preferredAlignment;
  global.storage.isConstant = op.getConstant();
  global.element = findArrayElement(module, layout, type);

  // Alone, a program runs with the initialiser that it has.
  if (op.getExternallyInitialized() && module.interface.target) {
    global.isExternal = true;
    return global;
  }

  Attribute value = op.getValueOrNull();
  Block *initializer = op.getInitializerBlock();
  if (initializer) {
    Operation *last = initializer->getTerminator();
    if (last->getOperand(0).getDefiningOp<LLVM::UndefOp>())
      return global;
    if (last->getOperand(0).getDefiningOp<LLVM::ZeroOp>())
      value = LLVM::ZeroAttr::get(op.getContext());
  }
  if (value) {
    if (extent.allocSize > maxInitialisedBytes)
      return std::nullopt;
    auto bytes = bytesOfConstant(layout, value, type);
    if (!bytes)
      return std::nullopt;
    global.storage.data = std::move(*bytes);
    bool hasPartialBytes = false;
    if (module.isStrict() && extent.allocSize <= TypeInfo::maxParts)
      forEachLeaf(layout, type, [&](Type leaf, uint64_t) {
        hasPartialBytes |= layout.bitsOf(leaf) % 8 != 0;
      });
    if (hasPartialBytes)
      global.initialize = [&layout, type](Translator &t, Scalar block) {
        markPartialBytes(t, layout, type, block);
      };
  } else if (initializer) {
    if (!module.findType(type))
      return std::nullopt;
    global.initialize = [op, type](Translator &t, Scalar block) mutable {
      Representation(t, op).store(
          {block, t.i64(0)}, type,
          t.runRegion(op.getInitializerRegion(), {}, type), 1);
    };
  } else {
    global.isExternal = op.getLinkage() == LLVM::Linkage::External ||
                        op.getLinkage() == LLVM::Linkage::ExternWeak;
  }
  return global;
}

static void translateAddressOf(Translator &t, LLVM::AddressOfOp op) {
  Operation *symbol = t.module.symbols.lookup(op, op.getGlobalNameAttr());
  if (!isa_and_nonnull<LLVM::LLVMFuncOp, LLVM::GlobalOp>(symbol))
    return t.unsupported("the address of an alias or an ifunc");
  int32_t block = isa<LLVM::GlobalOp>(symbol) ? t.module.globalBlock(symbol)
                                              : t.module.functionBlock(symbol);
  t.bind(op, core::Pointer{t.constant(32, block), t.i64(0)});
}

void llvmir::addConstants(SemanticsTable &table) {
  table.op<LLVM::ConstantOp>(translateLLVMConstant);
  table.op<LLVM::UndefOp>([](Translator &t, LLVM::UndefOp op) {
    // A target picks concrete bits, which must not name a block by chance.
    Scalars parts = t.unspecifiedOf(op.getType());
    for (auto [part, value] : llvm::zip(t.info(op.getType()).parts, parts))
      if (part.kind == Part::PointerBlock && !t.module.isStrict())
        value = t.constant(part.width, 0);
    t.bind(op, parts);
  });
  table.op<LLVM::PoisonOp>([](Translator &t, LLVM::PoisonOp op) {
    t.bind(op, t.poisonOf(op.getType()));
  });
  table.op<LLVM::ZeroOp>([](Translator &t, LLVM::ZeroOp op) {
    Scalars parts;
    for (const Part &part : t.info(op.getType()).parts)
      parts.push_back(t.constant(part.width, 0));
    t.bind(op, parts);
  });
  table.global("llvm.mlir.global", describeLLVMGlobal);
  table.op<LLVM::AddressOfOp>(translateAddressOf);
}
