#include "oracles/semantics/EntryArguments.h"

#include "oracles/semantics/Layouts.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;
using core::InputSlot;
using core::Label;

unsigned EntryArguments::fill(Scalar block, const Part &part,
                              const std::optional<APInt> &limit,
                              const std::string &name) {
  unsigned slot = interface.addSlot(
      {InputSlot::Elements, part.width, part.format, limit, name});
  t.perform(core::Op::InputBlock, block, slot);
  return slot;
}

core::Pointer EntryArguments::makePointer(const std::string &name) {
  t.module.assume("a pointer argument points to " +
                  Twine(interface.pointeeBytes) + " bytes");
  Scalar skew = readSlot(InputSlot::Layout, "misalignment of pointers");
  Scalar size = t.i64(interface.pointeeBytes);
  Scalar block = t.alloc(BlockKind::Argument, size + skew, alignment);
  Scalar pointee = t.alloc(BlockKind::Argument, size, alignment);
  t.fillBytes({block, t.i64(0)}, skew, t.constant(8, 0));
  slots.back().values.push_back(fill(pointee, {8}, std::nullopt, name));
  t.copyBytes({block, skew}, {pointee, t.i64(0)}, size);
  wholeBlocks.push_back({block, {8}, "the memory at " + name});
  if (!interface.loadsPointers)
    return {block, skew};

  // The bytes move one step further away, behind a table of pointers to them.
  Scalar isIndirect = readSlot(InputSlot::Layout, "indirection of " + name);
  t.ifThen(~t.isZero(isIndirect), [&] {
    Scalar address = t.address({pointee, t.i64(0)});
    t.loop(t.i64(interface.pointeeBytes / 8),
           [&](Scalar index) { t.store({block, skew + index * 8}, address); });
  });
  wholeBlocks.push_back({pointee, {8}, "the memory behind " + name});
  return {block, skew};
}

Crossing EntryArguments::makePlain(const TypeInfo &type,
                                   const std::string &name) {
  Crossing value{&type};
  for (auto [index, part] : llvm::enumerate(type.parts)) {
    bool isOnlyPart = type.parts.size() == (part.kind == Part::Data ? 1 : 2);
    std::string partName =
        isOnlyPart ? name : name + " part " + std::to_string(index);
    if (part.kind == Part::Data) {
      unsigned slot = interface.addSlot(
          {InputSlot::Scalar, part.width, part.format, type.limit, partName});
      slots.back().values.push_back(slot);
      value.parts.push_back(t.input(slot, part.width, t.i64(0)));
    } else if (part.kind == Part::PointerBlock) {
      core::Pointer pointer = makePointer(partName);
      value.parts.append({pointer.block, pointer.offset});
    }
  }
  return value;
}

/// Moves the elements of `dense` into a block with the strides of `type`.
View EntryArguments::spreadOut(const TypeInfo &type, const View &dense,
                               const std::string &name) {
  unsigned rank = dense.rank();
  ArrayRef<Part> strides = ArrayRef(type.parts).take_back(rank);
  std::optional<int64_t> offset = type.parts[2].fixed;
  bool isStatic =
      offset && llvm::all_of(strides, [](const Part &p) { return p.fixed; });
  Scalar gap =
      isStatic ? Scalar() : readSlot(InputSlot::Layout, "gaps in " + name);

  View view = dense;
  view.offset = offset ? t.i64(*offset) : gap;
  Scalar extent = t.i64(1);
  for (auto [size, stride] : llvm::zip(view.sizes, strides)) {
    if (!stride.fixed)
      continue;
    Scalar covered = size * std::abs(*stride.fixed);
    extent = t.smax(extent, covered);
    // Dynamic sizes stay small enough for the elements to be distinct.
    for (const Part &other : strides)
      if (!t.knownInt(size) && other.fixed &&
          std::abs(*other.fixed) > std::abs(*stride.fixed))
        t.require(core::Op::SLe, covered, t.i64(std::abs(*other.fixed)),
                  "the elements of an argument overlap");
  }
  Scalar lowest = t.smin(view.offset, t.i64(0)), highest = view.offset;
  for (unsigned dim = rank; dim-- > 0;) {
    std::optional<int64_t> fixed = strides[dim].fixed;
    view.strides[dim] = fixed ? t.i64(*fixed) : extent + gap;
    if (!fixed)
      extent = view.strides[dim] * t.smax(view.sizes[dim], t.i64(1));
    Scalar reach = t.smax(view.sizes[dim] - 1, t.i64(0)) * view.strides[dim];
    Scalar &end = fixed.value_or(0) < 0 ? lowest : highest;
    end = end + reach;
  }

  view.block = View::allocate(t, BlockKind::Argument, *type.element,
                              {highest - lowest + 1}, alignment)
                   .block;
  view.base = lowest * -static_cast<int64_t>(type.element->elementBytes());
  const Part &part = type.element->parts[0];
  fill(view.block, part, type.element->limit, "the gaps of " + name);
  view.copyFrom(dense);
  wholeBlocks.push_back({view.block, part, "the buffer around " + name});
  return view;
}

Crossing EntryArguments::makeBuffer(const TypeInfo &type,
                                    const std::string &name, bool isTensor) {
  Interface::Argument &argument = slots.back();
  if (type.isUnranked) {
    SmallVector<int64_t> shape(*interface.unrankedRank, ShapedType::kDynamic);
    argument.type = cast<ShapedType>(type.type).clone(shape);
    View view = makeBuffer(t.info(argument.type), name, isTensor).view;
    view.dynamicRank = t.i64(shape.size());
    return {&type, {}, view};
  }
  argument.shape.assign(type.shape);
  argument.lanes = type.element->parts.size();
  Scalars sizes = t.sizes(type.shape, {});
  for (auto [dim, size] : llvm::enumerate(type.shape)) {
    if (!ShapedType::isDynamic(size))
      continue;
    unsigned slot = interface.addSlot(
        {InputSlot::Size, 64, {}, {}, name + " size " + std::to_string(dim)});
    argument.sizes.push_back(slot);
    sizes[dim] = t.input(slot, 64, t.i64(0));
  }
  View view =
      View::allocate(t, isTensor ? BlockKind::Value : BlockKind::Argument,
                     *type.element, sizes, alignment);
  argument.values.push_back(
      fill(view.block, type.element->parts[0], type.element->limit, name));
  auto memref = dyn_cast<MemRefType>(type.type);
  if (memref && !memref.getLayout().isIdentity() && !lacksStrides(memref))
    view = spreadOut(type, view, name);
  return {&type, {}, view};
}

static bool mayAlias(const TypeInfo &type) {
  return type.kind == TypeInfo::MemRef ||
         (type.parts.size() == 2 && type.parts[0].kind == Part::PointerBlock);
}

/// Lets the input replace `value` by an earlier argument of the same type.
void EntryArguments::alias(Crossing &value, const std::string &name) {
  const TypeInfo &type = *value.type;
  if (!mayAlias(type))
    return;
  bool isMemRef = type.kind == TypeInfo::MemRef;
  int64_t choice = 0;
  for (const Crossing &earlier : arguments) {
    if (!mayAlias(*earlier.type))
      continue;
    if (!interface.aliasArguments)
      return t.module.assume("memref and pointer arguments do not alias");
    if (earlier.type != &type) {
      t.module.assume("arguments of different types do not alias");
      continue;
    }
    Scalar isChosen = t.eq(readSlot(InputSlot::Layout, "aliasing of " + name),
                           t.i64(++choice));
    Scalars own = isMemRef ? value.view.toParts(type) : value.parts;
    Scalars other = isMemRef ? earlier.view.toParts(type) : earlier.parts;
    for (auto [part, replacement] : llvm::zip(own, other))
      if (part.reg != replacement.reg)
        part = t.select(isChosen, replacement, part);
    if (isMemRef)
      value.view = View::fromParts(type, own);
    else
      value.parts = own;
  }
}

Crossing EntryArguments::add(const TypeInfo &type, bool isTensor) {
  std::string name = "argument " + std::to_string(arguments.size());
  slots.push_back({type.type});
  Crossing value = type.isBuffer() ? makeBuffer(type, name, isTensor)
                                   : makePlain(type, name);
  alias(value, name);
  return arguments.emplace_back(std::move(value));
}

void EntryArguments::finish() {
  for (auto [index, argument] : llvm::enumerate(arguments))
    if (argument.type->kind == TypeInfo::MemRef)
      observeValue(t, argument, "argument " + std::to_string(index),
                   Label::Contents);
  for (const auto &[block, part, name] : wholeBlocks)
    t.observeBlock(t.module.label({name}), {block, t.i64(0)},
                   t.apply(core::Op::UDiv, t.sizeOf(block),
                           t.i64(core::elementBytes(part.width))),
                   part.width, part.format);
  interface.arguments = std::move(slots);
}
