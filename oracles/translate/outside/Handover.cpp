#include "oracles/translate/outside/Handover.h"

using namespace assay;
using core::Pointer;

enum HandoverField : int64_t { EventCount, WasTaken, TakenValue };

Handover::Handover(Translator &t)
    : t(t), world(t), isPossible(t.module.interface.synchronizes &&
                                 world.hasQuirks() && !world.regions.empty()) {
  if (!isPossible)
    return;
  Interface &interface = t.module.interface;
  constexpr Need need = Need::ExternalEffects;
  region = interface.addChoice("another thread shares {}", need, {});
  byte = interface.addChoice("it uses byte {}", need, {});
  event = interface.addChoice("it waits for {} more atomic events", need, {});
  gives = interface.addFlag("it writes the byte", need, 0);
  if (!interface.addBound("another thread uses one byte, at one atomic event"))
    return;
  for (auto [index, about] : llvm::enumerate(world.regions)) {
    interface.valueNames[region].push_back(about.name);
    for (uint64_t place : {0, 4, 8})
      for (uint64_t number : {0, 1})
        for (uint64_t writes : {0, 1})
          if (about.isOpen)
            interface.scenarios.push_back({{{region, index + 1},
                                            {byte, place},
                                            {event, number},
                                            {gives, writes}}});
  }
}

Pointer Handover::state(int64_t field) {
  return t.hiddenMemory("the other thread", 24) + 8 * field;
}

void Handover::raceIf(Scalar condition) {
  if (t.module.isStrict())
    t.excludeIf(condition, "the source races with another thread");
}

void Handover::withByte(bool isGiven, llvm::function_ref<void(Pointer)> body) {
  if (!isPossible)
    return;
  Scalar isThisWay = t.eq(t.read(gives), t.boolean(isGiven));
  for (auto [index, about] : llvm::enumerate(world.regions)) {
    if (!about.isOpen)
      continue;
    Span span = world.region(index);
    t.ifThen(isThisWay & t.eq(t.read(region), t.i64(index + 1)) &
                 t.ult(t.read(byte), span.size),
             [&] { body(span.first + t.read(byte)); });
  }
}

void Handover::prepare() {
  // Until it is given, a load of it races, and so gives poison.
  withByte(/*isGiven=*/true,
           [&](Pointer place) { t.store(place, t.poison(8)); });
}

void Handover::synchronize(bool acquires, bool releases) {
  if (!isPossible)
    return;
  Scalar number = t.load(state(EventCount), 64, 1, core::Atomic);
  t.store(state(EventCount), number + 1, 1, core::Atomic);
  t.ifThen(t.eq(number, t.read(event)), [&] {
    withByte(/*isGiven=*/true, [&](Pointer place) {
      raceIf(t.boolean(!acquires) | t.isDefinite(t.load(place, 8)));
      t.store(place, t.constant(8, 1));
    });
    withByte(/*isGiven=*/false, [&](Pointer place) {
      raceIf(t.boolean(!releases));
      Scalar value = t.load(place, 8);
      t.observe(
          t.module.label({"what another thread reads", core::Label::Event}),
          value);
      t.store(state(WasTaken), t.boolean(true));
      t.store(state(TakenValue), value);
    });
  });
}

void Handover::finish() {
  withByte(/*isGiven=*/false, [&](Pointer place) {
    t.ifThen(t.load(state(WasTaken), 1), [&] {
      Scalar isChanged = t.ne(t.load(place, 8), t.load(state(TakenValue), 8));
      raceIf(t.select(t.isDefinite(isChanged), isChanged, t.boolean(true)));
    });
  });
}
