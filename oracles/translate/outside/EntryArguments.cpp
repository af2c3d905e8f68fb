#include "oracles/translate/outside/EntryArguments.h"

#include "oracles/translate/outside/Identity.h"
#include "oracles/translate/values/Layouts.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;
using core::InputSlot;
using core::Label;

static bool holdsIndices(const TypeInfo &type) {
  return getElementTypeOrSelf(type.type).isIndex();
}

unsigned EntryArguments::fill(Scalar block, const TypeInfo &element,
                              const std::string &name) {
  const Part &part = element.parts[0];
  unsigned slot =
      interface.addSlot({InputSlot::Elements, part.width, part.format,
                         element.limit, name, holdsIndices(element)});
  t.inputBlock(block, slot);
  return slot;
}

/// The bytes of a pointee that are poison: all, or one of the first.
static void addPoisonedBytes(Interface &interface, const std::string &name) {
  constexpr unsigned bytesTried = 16;
  size_t slotsBefore = interface.slots.size();
  unsigned slot = interface.addFlag("byte {} at " + name + " is poison",
                                    Need::Poison, bytesTried);
  if (slot == slotsBefore)
    interface.scenarios.push_back(
        {{{slot, 1, 0, Interface::usualPointeeBytes}}});
}

core::Pointer EntryArguments::makePointer(const std::string &name,
                                          unsigned part) {
  Scalar size = t.i64(interface.pointeeBytes);
  core::Pointer pointer{t.alloc(kind, size, alignment), t.i64(0)};
  unsigned slot = interface.addSlot({InputSlot::Elements, 8, {}, {}, name});
  bool mayBePoison = interface.hasQuirks && suffix.empty();
  if (mayBePoison)
    addPoisonedBytes(interface, name);
  t.inputBlock(pointer.block, slot, mayBePoison);
  slots.back().values.push_back(slot);
  references.push_back(
      {name, static_cast<unsigned>(values.size()), part, {8}, {pointer, size}});
  if (!interface.loadsPointers)
    return pointer;

  // The bytes move one step further away, behind a table of pointers to them.
  core::Pointer pointee{t.alloc(kind, size, alignment), t.i64(0)};
  t.copyBytes(pointee, pointer, size);
  Scalar isIndirect = readSlot(InputSlot::Layout, "indirection of " + name);
  t.ifThen(~t.isZero(isIndirect), [&] {
    Scalar address = t.address(pointee);
    t.loop(t.i64(interface.pointeeBytes / 8),
           [&](Scalar index) { t.store(pointer + index * 8, address); });
  });
  pointees.emplace_back(pointee.block, name);
  return pointer;
}

Crossing EntryArguments::makePlain(const TypeInfo &type,
                                   const std::string &name) {
  Crossing value{&type};
  for (auto [index, part] : llvm::enumerate(type.parts)) {
    bool isOnlyPart = type.parts.size() == (part.kind == Part::Data ? 1 : 2);
    std::string partName =
        isOnlyPart ? name : name + " part " + std::to_string(index);
    if (part.kind == Part::Data) {
      unsigned slot =
          interface.addSlot({InputSlot::Scalar, part.width, part.format,
                             type.limit, partName, holdsIndices(type),
                             /*isProbe=*/false, static_cast<unsigned>(index)});
      slots.back().values.push_back(slot);
      value.parts.push_back(t.input(slot, part.width, t.i64(0)));
    } else if (part.kind == Part::PointerBlock) {
      core::Pointer pointer = makePointer(partName, index);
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

  view.block =
      View::allocate(t, kind, *type.element, {highest - lowest + 1}, alignment)
          .block;
  view.base = lowest * -static_cast<int64_t>(type.element->elementBytes());
  fill(view.block, *type.element, "the gaps of " + name);
  view.copyFrom(dense);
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
    unsigned slot = interface.addSlot({InputSlot::Size,
                                       64,
                                       {},
                                       {},
                                       name + " size " + std::to_string(dim),
                                       true});
    argument.sizes.push_back(slot);
    sizes[dim] = t.input(slot, 64, t.i64(0));
  }
  View view = View::allocate(t, isTensor ? BlockKind::Value : kind,
                             *type.element, sizes, alignment);
  argument.values.push_back(fill(view.block, *type.element, name));
  auto memref = dyn_cast<MemRefType>(type.type);
  if (memref && !memref.getLayout().isIdentity() && !lacksStrides(memref))
    view = spreadOut(type, view, name);
  return {&type, {}, view};
}

void EntryArguments::add(const TypeInfo &type, bool isTensor) {
  std::string name = "argument " + std::to_string(values.size()) + suffix;
  slots.push_back({type.type});
  Crossing value = type.isBuffer() ? makeBuffer(type, name, isTensor)
                                   : makePlain(type, name);
  if (Scalar block = value.view.block; type.kind == TypeInfo::MemRef)
    references.push_back({name,
                          static_cast<unsigned>(values.size()),
                          std::nullopt,
                          type.element->parts[0],
                          {{block, t.i64(0)}, t.sizeOf(block)}});
  values.push_back(std::move(value));
}

void EntryArguments::observeReference(const Reference &reference) {
  const Span &span = reference.span;
  Scalar block = span.first.block;
  // A leak is not judged, so only a source's `free` excuses one in the target.
  Scalar isFreed =
      t.isZero(t.sizeOf(block, core::Extent::Live)) & ~t.isZero(span.size);
  if (t.module.program.observesIdentity)
    t.observe(t.module.label(
                  {"whether " + reference.name + " is freed", Label::Identity}),
              t.module.isStrict() ? t.poisonIf(isFreed, isFreed) : isFreed);
  t.ifThen(isFreed, [&] { t.perform(core::Op::SetLive, block, 1); });

  const Crossing &value = values[reference.argument];
  if (!reference.part)
    observeValue(t, value, reference.name, Label::Contents);
  if (!reference.part && value.view.isDense())
    return;
  const Part &element = reference.element;
  t.observeBlock(t.module.label({(reference.part ? "the memory at "
                                                 : "the buffer around ") +
                                 reference.name}),
                 span.first,
                 t.apply(core::Op::UDiv, span.size,
                         t.i64(core::elementBytes(element.width))),
                 element.width, element.format);
  if (reference.part)
    followPointers(t, span.first, reference.name);
}

void EntryArguments::finish() {
  for (const Reference &reference : references)
    observeReference(reference);
  for (const auto &[block, name] : pointees) {
    t.ifThen(t.isZero(t.sizeOf(block, core::Extent::Live)),
             [&, block = block] { t.perform(core::Op::SetLive, block, 1); });
    t.observeBlock(t.module.label({"the memory behind " + name}),
                   {block, t.i64(0)}, t.i64(interface.pointeeBytes), 8,
                   core::Format::Integer);
  }
  if (suffix.empty())
    interface.arguments = slots;
}
