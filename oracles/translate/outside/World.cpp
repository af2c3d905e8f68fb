#include "oracles/translate/outside/World.h"

#include "oracles/translate/outside/EntryFunction.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace mlir;
using core::InputSlot;
using core::Label;
using core::Pointer;

/// Scenarios single out one of the first calls, and of the first pointers.
static constexpr unsigned callsTried = 6, pointersTried = 4;

Span assay::reachOf(Translator &t, Pointer pointer) {
  Scalar size = t.sizeOf(pointer.block, core::Extent::Live);
  return {pointer, t.select(t.ult(pointer.offset, size), size - pointer.offset,
                            t.i64(0))};
}

Pointer assay::definitePointer(Translator &t, ArrayRef<Scalar> parts,
                               size_t index) {
  Scalar isDefinite =
      t.isDefinite(parts[index]) & t.isDefinite(parts[index + 1]);
  return {t.select(isDefinite, parts[index], t.constant(32, 0)),
          t.select(isDefinite, parts[index + 1], t.i64(0))};
}

Pointer World::placeOf(Scalar field) {
  return t.hiddenMemory("the world", 8 * (Regions + 3 * regions.size())) +
         field * 8;
}

void World::placeRegion(unsigned index, const Span &span) {
  int64_t field = Regions + 3 * int64_t{index};
  setPointer(t.i64(field), span.first);
  set(field + 2, span.size);
}

Span World::region(unsigned index) {
  int64_t field = Regions + 3 * int64_t{index};
  return {getPointer(t.i64(field)), get(field + 2)};
}

Pointer World::recent(Scalar number) { return getPointer(number * 2 + Recent); }

void World::addRecent(Pointer pointer) {
  Scalar kept = t.smin(recentInUse(), t.i64(recentCount - 1));
  t.loop(kept, [&](Scalar step) {
    Scalar number = kept - step;
    setPointer(number * 2 + Recent, recent(number - 1));
  });
  setPointer(t.i64(Recent), pointer);
  set(RecentInUse, kept + 1);
}

void World::useRegion(unsigned index, bool mayWrite) {
  const Region &about = regions[index];
  Span span = region(index);
  auto stride = static_cast<int64_t>(core::elementBytes(about.part.width));
  Scalar count = t.apply(core::Op::UDiv, span.size, t.i64(stride));
  // It may have been freed.
  auto countIf = [&](core::Extent extent) {
    return t.select(t.isZero(t.sizeOf(span.first.block, extent)), t.i64(0),
                    count);
  };
  t.observeBlock(
      t.module.label(
          {"what an external function reads in " + about.name, Label::Reach}),
      span.first, countIf(core::Extent::Live), about.part.width,
      about.part.format);
  if (!mayWrite)
    return;
  unsigned slot = interface.addSlot(
      {InputSlot::Elements, about.part.width, about.part.format, about.limit,
       "what external functions write to " + about.name});
  Scalar start = callCount() * count;
  t.loop(countIf(core::Extent::Writable), [&](Scalar element) {
    t.store(span.first + element * stride, t.read(slot, start + element), 1,
            core::Atomic);
  });
}

void World::useKnownMemory(bool mayWrite) {
  if (!hasQuirks())
    return;
  auto emit = [&](Translator &inner) {
    World world(inner);
    world.useKeptMemory(mayWrite);
    if (interface.privateState == PrivateState::Reached)
      world.unlessCallingBack(inner.boolean(true), [&] {
        callSomeStateFunction(inner, "during external calls");
      });
    auto isOpen = [](const Region &about) { return about.isOpen; };
    if (llvm::none_of(regions, isOpen))
      return;
    unsigned uses = interface.addFlag(
        "external functions use the caller's memory", Need::ExternalEffects);
    inner.ifThen(inner.read(uses), [&] {
      for (auto [index, about] : llvm::enumerate(regions))
        if (about.isOpen)
          world.useRegion(index, mayWrite);
    });
  };
  t.call(t.module.helper(mayWrite ? "write known memory" : "read known memory",
                         emit),
         {}, {});
}

void World::finishCall(bool mayNotReturn, bool mayUnwind) {
  Scalar number = callCount();
  set(Calls, number + 1);
  if (mayNotReturn || mayUnwind)
    t.haltIf(t.read(interface.addFlag("external call {} (from 0) never returns",
                                      Need::ExternalEffects, callsTried),
                    number),
             "an external call never returns");
  if (mayUnwind && interface.catches)
    setUnwinding(t.read(interface.addFlag("external call {} (from 0) throws",
                                          Need::ExternalEffects, callsTried),
                        number));
}

static unsigned keptPointerSlot(Interface &interface) {
  return interface.addChoice(
      "the outside keeps pointer {} of those that it sees",
      Need::ExternalEffects, {});
}

static unsigned keptUseSlot(Interface &interface) {
  return interface.addFlag("it uses that pointer after {} external calls",
                           Need::ExternalEffects, 0);
}

/// Each of the first pointers is used by each of the first calls.
static void addKeptScenarios(Interface &interface) {
  unsigned uses = keptUseSlot(interface);
  for (unsigned pointer = 1; pointer <= pointersTried; ++pointer)
    for (unsigned call = 1; call <= callsTried; ++call)
      interface.scenarios.push_back(
          {{{keptPointerSlot(interface), pointer}, {uses, 1, call}}});
}

void World::keepSpan(const Span &span, bool hasWholeBytes) {
  t.perform(core::Op::Escape, span.first.block);
  if (interface.copiesBuffers || !hasQuirks())
    return;
  if (interface.addBound(
          "external functions keep one of the pointers that they see"))
    addKeptScenarios(interface);
  Scalar number = get(PointersGiven) + 1;
  set(PointersGiven, number);
  t.ifThen(t.eq(number, t.read(keptPointerSlot(interface))), [&] {
    setPointer(t.i64(KeptBlock), span.first);
    set(KeptSize, span.size);
    set(KeptBits, t.i64(hasWholeBytes ? 0xff : 1));
  });
}

void World::keep(const Crossing &value) {
  for (auto [index, part] : llvm::enumerate(value.type->parts))
    if (!value.type->isBuffer() && part.kind == Part::PointerBlock)
      keepSpan(reachOf(t, definitePointer(t, value.parts, index)), true);
  if (value.type->kind != TypeInfo::MemRef)
    return;
  // Of a buffer with gaps, the first element will do.
  const View &view = value.view;
  Scalar count = view.elementCount(), step = t.i64(1);
  Scalar isDense = t.boolean(true);
  for (unsigned dim = view.rank(); dim-- > 0; step = step * view.sizes[dim])
    isDense = isDense &
              (t.eq(view.strides[dim], step) | t.eq(view.sizes[dim], t.i64(1)));
  count = t.select(isDense, count, t.smin(count, t.i64(1)));
  keepSpan({view.first(),
            count * static_cast<int64_t>(view.element->elementBytes())},
           hasWholeBytes(*view.element));
}

void World::useKeptMemory(bool mayWrite) {
  if (interface.copiesBuffers)
    return;
  Scalar size = get(KeptSize), call = callCount();
  t.ifThen(t.read(keptUseSlot(interface), call), [&] {
    Pointer kept = getPointer(t.i64(KeptBlock));
    t.excludeIf(t.isZero(size) & t.boolean(t.module.isStrict()),
                "nothing was kept");
    unsigned label =
        t.module.label({"the memory at the kept pointer", Label::Reach});
    Scalar bits = t.zext(get(KeptBits), 8);
    t.ifThen(
        t.isAllOnes(bits),
        [&] { t.observeBlock(label, kept, size, 8, core::Format::Integer); },
        [&] {
          t.loop(size, [&](Scalar byte) {
            t.observe(label, t.load(kept + byte, 8) & bits);
          });
        });
    if (!mayWrite)
      return;
    // A source's constant may be a copy in the target.
    t.excludeIf(t.isZero(t.sizeOf(kept.block, core::Extent::Writable)) &
                    t.boolean(t.module.isStrict()),
                "what was kept is read-only");
    unsigned slot = interface.addSlot({InputSlot::Elements,
                                       8,
                                       {},
                                       {},
                                       "what is written at the kept pointer"});
    constexpr int64_t mostBytes = 256;
    t.loop(t.smin(size, t.i64(mostBytes)), [&](Scalar byte) {
      t.store(kept + byte, t.read(slot, call * mostBytes + byte) & bits, 1,
              core::Atomic);
    });
  });
}

void World::unlessCallingBack(Scalar condition, core::Emitter::Body body) {
  t.ifThen(condition & t.isZero(get(IsCallingBack)), [&] {
    set(IsCallingBack, t.i64(1));
    body();
    set(IsCallingBack, t.i64(0));
  });
}

void World::callBack(Pointer pointer, const std::string &name) {
  ModuleTranslator &module = t.module;
  // Not for the functions that a callback itself hands out.
  bool &isEmitting = module.state<State>().isEmittingCallback;
  if (isEmitting)
    return;
  llvm::SaveAndRestore emitting(isEmitting, true);
  for (Operation *function : module.symbols.addressed().functions) {
    Scalar isThat =
        t.eq(pointer.block, t.constant(32, module.functionBlock(function)));
    if (!hasBody(function)) {
      t.ifThen(isThat, [&] {
        t.observe(module.label(
                      {(name + " is @" + module.symbols.pathOf(function)).str(),
                       Label::Event}),
                  t.boolean(true));
      });
      continue;
    }
    interface.addBound("a function whose address escapes is called once");
    Scalar isCalled = t.read(interface.addFlag("escaped functions are called",
                                               Need::ExternalEffects));
    unlessCallingBack(isThat & isCalled, [&] {
      callFromOutside(t, function, function, " of a callback");
    });
  }
}
