// LLZK's globals. Nothing says whether an array that is read from one, or
// written to one, shares its storage, so no such array may be changed.

#include "dialects/llzk/Dialect.h"
#include "dialects/llzk/Primes.h"
#include "dialects/llzk/semantics/Spelling.h"
#include "oracles/translate/Translator.h"

using namespace assay;
using namespace mlir;

static Type typeOfLLZKGlobal(Operation *global) {
  auto type = global ? global->getAttrOfType<TypeAttr>("type") : nullptr;
  return type ? type.getValue() : nullptr;
}

static std::optional<GlobalDefinition>
describeLLZKGlobal(ModuleTranslator &module, Operation *global) {
  Type declared = typeOfLLZKGlobal(global);
  const TypeInfo *type = declared ? module.findType(declared) : nullptr;
  if (!type || ShapedType::isDynamicShape(type->shape))
    return std::nullopt;
  const TypeInfo *element = type->isBuffer() ? type->element : type;
  uint64_t count = 1;
  for (int64_t size : type->shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  GlobalDefinition definition{
      .storage = {llvm::SaturatingMultiply(count, element->elementBytes())},
      .element = element};
  definition.storage.isConstant = global->hasAttr("constant");

  Attribute first = global->getAttr("initial_value");
  auto list = dyn_cast_or_null<ArrayAttr>(first);
  ArrayRef<Attribute> values =
      list ? list.getValue() : ArrayRef(&first, bool(first));
  if (element->parts.size() != 1 || (first && values.size() != count))
    return std::nullopt;
  for (Attribute value : values) {
    auto integer = dyn_cast<IntegerAttr>(value);
    std::optional<APInt> number =
        integer ? integer.getValue() : llzk::readLiteral(value);
    if (!number)
      return std::nullopt;
    APInt bits = element->limit ? llzk::reduce(*number, *element->limit)
                                : number->sextOrTrunc(element->parts[0].width);
    bits = bits.zext(8 * element->elementBytes());
    for (unsigned low = 0; low < bits.getBitWidth(); low += 8)
      definition.storage.data.push_back(bits.extractBitsAsZExtValue(8, low));
  }
  return definition;
}

/// The elements of the global that `op` reads as `value`, or writes it to.
static std::optional<View> accessLLZKGlobal(Translator &t, Operation *op,
                                            Value value) {
  auto name = op->getAttrOfType<SymbolRefAttr>("name_ref");
  Operation *global = name ? t.module.symbols.lookup(op, name) : nullptr;
  const TypeInfo &type = t.info(value.getType());
  auto onlyReads = [](Operation *user) {
    return llvm::is_contained(
        {"array.read", "array.extract", "array.len", "global.write"},
        user->getName().getStringRef());
  };
  if (typeOfLLZKGlobal(global) != value.getType() ||
      (type.isBuffer() && !llvm::all_of(value.getUsers(), onlyReads))) {
    t.unsupported("this access to a global");
    return std::nullopt;
  }
  return View::dense({t.constant(32, t.module.globalBlock(global)), t.i64(0)},
                     type.isBuffer() ? *type.element : type,
                     t.sizes(type.shape, {}));
}

static void translateGlobalRead(Translator &t, Operation *op) {
  if (op->getNumResults() != 1 || op->getNumOperands() != 0)
    return t.invalid("it needs one result and no operand");
  Value result = op->getResult(0);
  std::optional<View> global = accessLLZKGlobal(t, op, result);
  if (!global)
    return;
  // What the caller has left there is any bytes, of which only some are felts.
  if (std::optional<APInt> prime = global->element->limit)
    t.loopNest(global->sizes, [&](View::Indices indices) {
      Scalar felt = global->load(indices)[0];
      t.excludeIf(t.isDefinite(felt) & t.ule(t.constant(*prime), felt),
                  "a global holds no felt");
    });
  if (t.info(result.getType()).isBuffer())
    t.bind(result, global->clone(core::BlockKind::Heap));
  else
    t.bind(result, global->load({}));
}

static void translateGlobalWrite(Translator &t, Operation *op) {
  if (op->getNumResults() != 0 || op->getNumOperands() != 1)
    return t.invalid("it needs one operand and no result");
  Value value = op->getOperand(0);
  std::optional<View> global = accessLLZKGlobal(t, op, value);
  if (global && t.info(value.getType()).isBuffer())
    global->copyFrom(t.view(value));
  else if (global)
    global->store({}, t.parts(value));
}

void assay::addLLZKGlobals(SemanticsTable &table) {
  table.global("global.def", describeLLZKGlobal);
  table.op("global.read", translateGlobalRead);
  table.op("global.write", translateGlobalWrite);
}
