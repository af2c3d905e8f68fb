// The translator's values: reading, binding and owning them.

#include "oracles/translate/Translator.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;

Translator::Translator(ModuleTranslator &module, unsigned function)
    : Emitter(module.program, function), module(module) {}

void Translator::unsupported(const Twine &what) {
  module.fail(Verdict::Unsupported, currentOp(), what);
}

void Translator::invalid(const Twine &why) {
  module.fail(Verdict::InvalidIR, currentOp(), why);
}

Part Translator::elementPart(Type type) {
  const TypeInfo *found = module.findType(type);
  if (found && found->isBuffer())
    found = found->element;
  if (found && !found->parts.empty())
    return found->parts[0];
  unsupported(llvm::formatv("type {0}", type));
  return {1};
}

Scalars Translator::variables(TypeRange types) {
  Scalars result;
  for (Type type : types)
    for (const Part &part : info(type).parts)
      result.push_back(variable(part.width));
  return result;
}

/// A value of `type`, each of whose numbers is what `make` gives.
static Scalars uniformValue(Translator &t, const TypeInfo &type,
                            function_ref<Scalar(unsigned)> make) {
  Scalars result;
  if (type.kind != TypeInfo::Tensor) {
    for (const Part &part : type.parts)
      result.push_back(result.empty() || result.back().width != part.width
                           ? make(part.width)
                           : result.back());
    return result;
  }
  if (ShapedType::isDynamicShape(type.shape))
    t.unsupported("an undefined tensor of dynamic shape");
  View view = View::allocate(t, BlockKind::Value, *type.element,
                             t.sizes(type.shape, {}));
  t.fillBytes(view.first(), t.sizeOf(view.block), make(8));
  return view.toParts(type);
}

Scalars Translator::unspecifiedOf(Type type) {
  // Each part has bits of its own, also in a target.
  const TypeInfo &held = info(type);
  if (held.kind == TypeInfo::Tensor)
    return uniformValue(*this, held,
                        [&](unsigned width) { return unspecified(width); });
  Scalars result;
  for (const Part &part : held.parts)
    result.push_back(unspecified(part.width));
  return result;
}

Scalars Translator::poisonOf(Type type) {
  return uniformValue(*this, info(type),
                      [&](unsigned width) { return poison(width); });
}

Scalar Translator::read(unsigned slot, Scalar index) {
  if (slot == Interface::noFlag || slot == Interface::noChoice)
    return constant(slot == Interface::noFlag ? 1 : 64, 0);
  return input(slot, module.interface.slots[slot].width,
               index ? index : i64(0));
}

ArrayRef<Scalar> Translator::find(Value value) {
  auto binding = bindings.find(value);
  if (binding == bindings.end()) {
    invalid("an operand does not dominate its use");
    // The rule goes on, with a value of the right form.
    Type type = value.getType();
    record(value, module.findType(type) ? variables(type) : Scalars(),
           /*isOwned=*/false);
    binding = bindings.find(value);
  }
  return ArrayRef(boundParts)
      .slice(binding->second.start, binding->second.count);
}

Scalars Translator::parts(Value value) { return Scalars(find(value)); }

Scalars Translator::parts(ValueRange values) {
  Scalars result;
  for (Value value : values)
    llvm::append_range(result, find(value));
  return result;
}

Scalar Translator::scalar(Value value) {
  ArrayRef<Scalar> found = find(value);
  if (found.size() == 1)
    return found[0];
  unsupported(llvm::formatv("type {0} in this place", value.getType()));
  return variable(64);
}

Scalar Translator::index(OpFoldResult value) {
  if (auto dynamic = dyn_cast<Value>(value))
    return sext(scalar(dynamic), 64);
  return constant(
      cast<IntegerAttr>(cast<Attribute>(value)).getValue().sextOrTrunc(64));
}

Scalars Translator::indices(ArrayRef<OpFoldResult> values) {
  Scalars result;
  for (OpFoldResult value : values)
    result.push_back(index(value));
  return result;
}

void Translator::forbidPoison(ArrayRef<Scalar> values) {
  if (!module.isStrict())
    return;
  for (Scalar value : values)
    if (!knownInt(value))
      require(core::Op::ULe, constant(value.width, 0), value, "poison");
}

core::Pointer Translator::pointer(Value value) {
  ArrayRef<Scalar> found = find(value);
  if (found.size() == 2)
    return {found[0], found[1]};
  unsupported(llvm::formatv("type {0} as a pointer", value.getType()));
  return {variable(32), variable(64)};
}

View Translator::view(Value value) {
  const TypeInfo &type = info(value.getType());
  if (type.isBuffer())
    return View::fromParts(type, find(value));
  unsupported(llvm::formatv("type {0} as a buffer", value.getType()));
  return View::dense({variable(32), i64(0)}, type, {});
}

Scalars Translator::sizes(ArrayRef<int64_t> shape, ValueRange dynamicSizes) {
  Scalars result;
  size_t next = 0;
  for (int64_t size : shape)
    result.push_back(ShapedType::isStatic(size)   ? i64(size)
                     : next < dynamicSizes.size() ? index(dynamicSizes[next++])
                                                  : i64(0));
  return result;
}

Scalars Translator::take(OpOperand &operand) {
  Value value = operand.get();
  Scalars result = parts(value);
  const TypeInfo &type = info(value.getType());
  if (type.kind != TypeInfo::Tensor)
    return result;
  Binding &binding = bindings[value];
  if (binding.isOwned && binding.lastUse == &operand) {
    binding.isOwned = false;
    return result;
  }
  return View::fromParts(type, result).clone(BlockKind::Value).toParts(type);
}

Scalars Translator::take(OperandRange operands) {
  Scalars result;
  for (size_t index = 0; index < operands.size(); ++index)
    result.append(take(operands.getBase()[index]));
  return result;
}

View Translator::takeView(OpOperand &operand) {
  const TypeInfo &type = info(operand.get().getType());
  return type.isBuffer() ? View::fromParts(type, take(operand))
                         : view(operand.get());
}

void Translator::record(Value value, ArrayRef<Scalar> parts, bool isOwned) {
  Binding &binding = bindings[value];
  binding = {static_cast<unsigned>(boundParts.size()),
             static_cast<unsigned>(parts.size())};
  boundParts.append(parts.begin(), parts.end());
  const TypeInfo *type = module.findType(value.getType());
  if (type && type->isBuffer())
    for (auto [index, part] : llvm::enumerate(type->parts))
      if (part.fixed)
        boundParts[binding.start + index] = i64(*part.fixed);
  if (isOwned)
    scheduleDiscard(value, binding);
}

void Translator::scheduleDiscard(Value value, Binding &binding) {
  Block *home = value.getParentBlock();
  Operation *last = value.getDefiningOp();
  for (OpOperand &use : value.getUses()) {
    Operation *user = home->findAncestorOpInBlock(*use.getOwner());
    // A tensor that other blocks use is never moved, and is left to leak.
    if (!user)
      return;
    if (user == last) {
      binding.lastUse = nullptr;
    } else if (!last || last->isBeforeInBlock(user)) {
      last = user;
      binding.lastUse = user == use.getOwner() ? &use : nullptr;
    }
  }
  if (!last)
    return perform(core::Op::Discard, boundParts[binding.start]);
  binding.isOwned = true;
  deaths[last].push_back(value);
}

void Translator::endUses(Operation *op) {
  auto dying = deaths.find(op);
  if (dying == deaths.end())
    return;
  for (Value value : dying->second) {
    Binding &binding = bindings[value];
    if (std::exchange(binding.isOwned, false))
      perform(core::Op::Discard, boundParts[binding.start]);
  }
  deaths.erase(dying);
}

void Translator::bind(Value value, ArrayRef<Scalar> parts) {
  const TypeInfo &type = info(value.getType());
  if (!llvm::equal(parts, type.parts, [](Scalar given, const Part &part) {
        return given.width == part.width;
      }))
    return unsupported(
        llvm::formatv("this op with a value of type {0}", value.getType()));
  record(value, parts, type.kind == TypeInfo::Tensor);
}

void Translator::bind(Value value, core::Pointer pointer) {
  bind(value, Scalars{pointer.block, pointer.offset});
}

static void requireStaticSizes(Translator &t, const TypeInfo &type,
                               const View &view) {
  if (!type.isUnranked && !view.dynamicRank && view.rank() != type.shape.size())
    return t.unsupported(llvm::formatv("this op with type {0}", type.type));
  for (auto [size, expected] : llvm::zip(view.sizes, type.shape))
    if (!ShapedType::isDynamic(expected))
      t.require(core::Op::Eq, size, t.i64(expected),
                "a size differs from the one in its type");
}

void Translator::bind(Value value, const View &view) {
  const TypeInfo &type = info(value.getType());
  requireStaticSizes(*this, type, view);
  bind(value, view.toParts(type));
}

void Translator::bindBorrowed(Value value, const View &view) {
  const TypeInfo &type = info(value.getType());
  requireStaticSizes(*this, type, view);
  record(value, view.toParts(type), /*isOwned=*/false);
}

void Translator::bindAll(ValueRange values, ArrayRef<Scalar> parts) {
  for (Value value : values) {
    size_t count = std::min(info(value.getType()).parts.size(), parts.size());
    bind(value, parts.take_front(count));
    parts = parts.drop_front(count);
  }
}

bool Translator::hasBoundResults(Operation *op) const {
  return llvm::all_of(op->getResults(),
                      [&](Value result) { return bindings.contains(result); });
}
