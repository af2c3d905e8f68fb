#include "oracles/translate/outside/Caller.h"

#include "oracles/translate/Abi.h"

using namespace assay;
using namespace mlir;
using core::InputSlot;
using core::Pointer;
using Reference = EntryArguments::Reference;

namespace {
/// Where a reference may lie instead of at the start of a block of its own.
struct Placement {
  Reference &reference;
  /// Of the elements; null for a pointer.
  const TypeInfo *element;
  bool mayShare;
  /// The slots. `home` is Own, Common, or FirstGlobal and a number.
  unsigned home, offset;
  enum Home : uint64_t { Own, Common, FirstGlobal };

  uint64_t unit() const {
    return element ? llvm::PowerOf2Ceil(element->elementBytes()) : 1;
  }
  bool holdsAnyBytes() const { return !element || hasWholeBytes(*element); }
  /// The distances in bytes at which it is tried from another's start.
  SmallVector<uint64_t> shifts() const {
    if (!element)
      return {1, 4, 8, 2, 16};
    return {unit(), 2 * unit(), 3 * unit(), 4 * unit()};
  }
};

class MemoryVariation {
public:
  MemoryVariation(Translator &t, EntryArguments &arguments)
      : t(t), interface(t.module.interface), arguments(arguments) {}

  void run(EntryGlobals &entryGlobals);

private:
  void addPlacement(Reference &reference);
  void addOverlaps();
  Span moved(const Placement &placement, Scalar common);
  void move();
  void restrict(const Placement &placement);

  Translator &t;
  Interface &interface;
  EntryArguments &arguments;
  SmallVector<Placement, 2> placements;
  SmallVector<std::pair<Span, Part>, 2> globals;
  std::vector<std::string> homeNames = {"the shared buffer"};
};
} // namespace

void MemoryVariation::addPlacement(Reference &reference) {
  Placement placement{
      reference, arguments.values[reference.argument].type->element,
      !interface.distinctArguments && !reference.promises.isDistinct};
  // Far enough in for a negative index, too.
  SmallVector<uint64_t> offsets = {1, 2, 4, 8, 16, 32, 64, 1024};
  if (placement.element)
    offsets = {placement.unit(), 2 * placement.unit(), 4 * placement.unit()};
  if (placement.element && reference.promises.isAligned)
    offsets.clear();
  placement.offset =
      interface.addChoice(reference.name + " starts at byte {} of its buffer",
                          Need::UnusualPointer, offsets, InputSlot::FixedQuirk);
  placement.home =
      interface.addChoice(reference.name + " lies in {}", Need::Aliasing, {},
                          InputSlot::FixedQuirk);
  interface.valueNames[placement.home] = homeNames;
  if (!reference.part || *reference.part == 0)
    interface.places[reference.argument] = {placement.home, placement.offset};
  placements.push_back(placement);
}

void MemoryVariation::addOverlaps() {
  // The number of pairs grows fast, and arguments that interact are close.
  constexpr size_t maxDistance = 7;
  auto &scenarios = interface.scenarios;
  Scenario all;
  for (auto [index, one] : llvm::enumerate(placements)) {
    if (!one.mayShare)
      continue;
    for (const Placement &other :
         ArrayRef(placements).drop_front(index + 1).take_front(maxDistance)) {
      if (!other.mayShare || !(one.element == other.element ||
                               (one.holdsAnyBytes() && other.holdsAnyBytes())))
        continue;
      Scenario both{
          {{one.home, Placement::Common}, {other.home, Placement::Common}}};
      scenarios.push_back(both);
      for (const Placement *shifted : {&other, &std::as_const(one)})
        for (uint64_t bytes : shifted->shifts())
          scenarios.emplace_back(both).settings.push_back(
              {shifted->offset, bytes});
    }
    for (auto [number, global] : llvm::enumerate(globals)) {
      const Part &part = global.second;
      if (part.width != one.reference.element.width &&
          !(one.holdsAnyBytes() && llvm::isPowerOf2_32(part.width) &&
            part.width >= 8))
        continue;
      Scenario inside{{{one.home, Placement::FirstGlobal + number}}};
      scenarios.push_back(inside);
      for (uint64_t bytes : one.shifts())
        if (bytes < static_cast<uint64_t>(*t.knownInt(global.first.size)))
          scenarios.emplace_back(inside).settings.push_back(
              {one.offset, bytes});
    }
    if (one.element == placements.front().element)
      all.settings.push_back({one.home, Placement::Common});
  }
  if (all.settings.size() > 2)
    scenarios.push_back(all);
}

/// The new place of all that belongs to a reference, with its contents.
Span MemoryVariation::moved(const Placement &placement, Scalar common) {
  const Span &old = placement.reference.span;
  Scalar home = t.read(placement.home), offset = t.read(placement.offset);
  Scalar block = t.copy(common), size = t.copy(old.size);
  t.ifThen(t.eq(home, t.i64(Placement::Own)), [&] {
    t.assign(block, t.alloc(core::BlockKind::Argument, offset * 2 + old.size,
                            EntryArguments::alignment));
    if (!placement.element)
      t.inputBlock(block, interface.addSlot({InputSlot::Elements,
                                             8,
                                             {},
                                             {},
                                             "the memory around " +
                                                 placement.reference.name}));
  });
  for (auto [number, global] : llvm::enumerate(globals))
    t.ifThen(t.eq(home, t.i64(Placement::FirstGlobal + number)),
             [&, span = global.first] {
               t.assign(block, span.first.block);
               if (placement.element)
                 requireAligned({block, offset}, placement.unit());
               else
                 t.assign(size, t.smin(size, span.size - offset));
             });
  t.copyBytes({block, offset}, old.first, size);
  return {{block, offset}, size};
}

void MemoryVariation::move() {
  Scalar extent = t.i64(0), isShared = t.boolean(false);
  for (const Placement &placement : placements) {
    extent = t.smax(extent,
                    t.read(placement.offset) + placement.reference.span.size);
    isShared =
        isShared | t.eq(t.read(placement.home), t.i64(Placement::Common));
  }
  Scalar common = t.copy(t.constant(32, 0));
  t.ifThen(isShared, [&] {
    t.assign(common, t.alloc(core::BlockKind::Argument, extent,
                             EntryArguments::alignment));
    t.fillBytes({common, t.i64(0)}, extent, t.constant(8, 0));
  });
  for (const Placement &placement : placements) {
    Span &span = placement.reference.span;
    Scalars place = t.copy({span.first.block, span.first.offset, span.size});
    t.ifThen(~t.isZero(t.read(placement.home) | t.read(placement.offset)), [&] {
      Span next = moved(placement, common);
      t.assign(place, {next.first.block, next.first.offset, next.size});
    });
    span = {{place[0], place[1]}, place[2]};
  }
}

/// Makes the memory read-only or small, and hands it to the argument.
void MemoryVariation::restrict(const Placement &placement) {
  Reference &reference = placement.reference;
  Span &span = reference.span;
  Crossing &value = arguments.values[reference.argument];
  Scalar isAlone = t.isZero(t.read(placement.home));
  Scalar isReadOnly = t.boolean(false);
  if (!reference.promises.isWritable)
    isReadOnly =
        isAlone & t.read(interface.addFlag(reference.name + " is read-only",
                                           Need::ReadOnlyMemory));
  if (!reference.part) {
    t.restrict(span.first.block, t.i64(-1), isReadOnly);
    value.view.block = span.first.block;
    value.view.base = value.view.base + span.first.offset;
    return;
  }

  interface.addBound("pointers to objects of up to " +
                     Twine(interface.pointeeBytes) + " bytes");
  // The slot holds one more than the size.
  SmallVector<uint64_t> sizes;
  for (uint64_t size : {0, 1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 32, 48, 64})
    sizes.push_back(size + 1);
  Scalar size = t.read(interface.addChoice("the object at " + reference.name +
                                               " has fewer than {} bytes",
                                           Need::UnusualPointer, sizes)) -
                1;
  Scalar isCut = isAlone & t.ult(size, span.size);
  span.size = t.select(isCut, size, span.size);
  t.restrict(span.first.block,
             t.select(isCut, span.first.offset + size, t.i64(-1)), isReadOnly);

  Scalar isNull = reference.promises.isNonNull
                      ? t.boolean(false)
                      : t.read(interface.addFlag(reference.name + " is null",
                                                 Need::UnusualPointer));
  value.parts[*reference.part] =
      t.select(isNull, t.constant(32, 0), span.first.block);
  value.parts[*reference.part + 1] =
      t.select(isNull, t.i64(0), span.first.offset);
}

void MemoryVariation::run(EntryGlobals &entryGlobals) {
  entryGlobals.forEachMutable(
      [&](const Interface::ObservedGlobal &global, const Span &span) {
        if (global.kind != Interface::ObservedGlobal::Public)
          return;
        globals.emplace_back(span, global.part);
        homeNames.push_back(("@" + global.path).str());
      });
  for (Reference &reference : arguments.references)
    addPlacement(reference);
  if (t.module.isStrict())
    addOverlaps();
  move();
  for (const Placement &placement : placements)
    restrict(placement);
}

void assay::varyMemory(Translator &t, EntryArguments &arguments,
                       EntryGlobals &globals) {
  if (!arguments.references.empty())
    MemoryVariation(t, arguments).run(globals);
}

Crossing assay::withPoison(Translator &t, Crossing value, unsigned number,
                           Operation *sourceFunction) {
  // A number with a limit, such as a field element, knows no poison.
  Type type = value.type->type;
  if (value.type->limit || value.parts.empty() ||
      (type.isIntOrIndex() && t.module.interface.hasNoPoisonIntegers) ||
      registered<Abi>().ofArgument(sourceFunction, number).isDefinite)
    return value;
  // A pointer and a complex number are poison as a whole.
  bool isWhole = value.type->isPointer || isa<ComplexType>(type);
  constexpr size_t lanesTried = 8;
  size_t count = isWhole ? 1 : value.parts.size();
  unsigned slot = t.module.interface.addFlag(
      count == 1 ? "argument " + Twine(number) + " is poison"
                 : "part {} of argument " + Twine(number) + " is poison",
      Need::Poison, std::min(count, lanesTried));
  for (auto [index, part] : llvm::enumerate(value.parts))
    part = t.poisonIf(t.read(slot, t.i64(isWhole ? 0 : index)), part);
  return value;
}
