#include "dialects/llvm/watches/Watches.h"

#include "dialects/llvm/watches/WatchState.h"

#include "llvm/Support/Endian.h"

using namespace assay;
using namespace assay::promises;
using llvm::ArrayRef;

static void setFirstValue(ModuleTranslator &module, int32_t block,
                          uint64_t offset, uint64_t value) {
  llvm::support::endian::write64le(
      &module.program.globals[-1 - block].data[offset], value);
}

Watches *Watches::find(ModuleTranslator &module) {
  return module.state<std::unique_ptr<Watches>>().get();
}

Watches &Watches::of(ModuleTranslator &module) {
  auto &watches = module.state<std::unique_ptr<Watches>>();
  if (!watches)
    watches = std::make_unique<Watches>(module);
  return *watches;
}

Watches::Watches(ModuleTranslator &module)
    : stateBlock(module.namedGlobal("watches", WatchState::bytes)),
      module(module) {
  constexpr uint64_t firstRows = 128;
  int32_t directory =
      module.namedGlobal("shadows", firstRows * WatchState::planes * 4);
  setFirstValue(module, stateBlock, 8 * WatchState::Directory, directory);
  setFirstValue(module, stateBlock, 8 * WatchState::Depth, 1);
  functions = addWatchFunctions(module.program, stateBlock);
}

void Watches::recordWrites() {
  seesAccesses = true;
  auto set = [&](WatchState::Field field, uint64_t value) {
    setFirstValue(module, stateBlock, WatchState::offsetOf(wholeRun, field),
                  value);
  };
  set(WatchState::Classes, anyAccess);
  set(WatchState::Conflicts, invariantLoad | invariantSpan);
}

void Watches::renew(Translator &t, Scalar slot) {
  WatchState state(t, stateBlock);
  Scalar now = state[WatchState::Clock].get() + 1;
  state[WatchState::Clock].set(now);
  state.at(slot, WatchState::Epoch).set(now);
}

Scalar Watches::begin(Translator &t, const Rules &based, const Rules &other,
                      Scalar block, Scalar firstBlock) {
  seesAccesses = true;
  using State = WatchState;
  State state(t, stateBlock);
  Scalar slot = state[State::Depth].get();
  static_assert(State::maxWatches == 63, "the message counts them");
  t.giveUpIf(t.eq(slot, t.i64(State::maxWatches)),
             "the limit of 62 promises about memory in force at once");
  state[State::Depth].set(slot + 1);
  state[State::Leaked].set(state[State::Leaked].get() & ~state.bitOf(slot));
  renew(t, slot);
  state.at(slot, State::Start).set(state[State::Clock].get());
  // A pointer without a value reaches nothing, and no block has this number.
  Scalar nowhere = t.constant(32, INT32_MIN);
  if (block) {
    block = t.select(t.isDefinite(block), block, nowhere);
    block = t.select(t.isZero(block), nowhere, block);
  }
  state.at(slot, State::Block).set(block ? block : t.i64(0));
  state.at(slot, State::FirstBlock)
      .set(firstBlock ? firstBlock : t.i64(INT32_MAX));
  state.at(slot, State::Captures).set(0);
  for (auto [isBased, rules] :
       {std::pair(t.i64(0), other), {t.i64(1), based}}) {
    state.at(slot, State::Forbidden, isBased).set(rules.forbidden);
    state.at(slot, State::Added, isBased).set(rules.added);
    state.at(slot, State::Classes, isBased).set(rules.classes.own);
    state.at(slot, State::Conflicts, isBased).set(rules.classes.conflicts);
  }
  return slot;
}

void Watches::end(Translator &t, Scalar slot, Scalars &results) {
  WatchState state(t, stateBlock);
  state[WatchState::Depth].set(slot);
  Scalar earlier = state.bitOf(slot) - 1;
  for (Scalar &part : results)
    part = t.call(functions.retag, {part, earlier, t.i64(0)}, part.width)[0];
}

Scalar Watches::isCaptured(Translator &t, Scalar slot,
                           ArrayRef<Scalar> results) {
  WatchState state(t, stateBlock);
  Scalar copies = state.at(slot, WatchState::Captures).get();
  for (Scalar part : results)
    copies = copies | state.hasTag(tagsOf(t, part), slot);
  return ~t.isZero(copies);
}

Scalar Watches::tag(Translator &t, Scalar block, Scalar slot) {
  return t.call(functions.retag,
                {block, t.i64(-1), WatchState(t, stateBlock).bitOf(slot)},
                {32})[0];
}

Scalar Watches::tagsOf(Translator &t, Scalar value) {
  return t.call(functions.tagsOf, value, {64})[0];
}

Scalars Watches::addClasses(Translator &t, Scalar slot, AccessClasses classes) {
  seesAccesses = true;
  WatchState state(t, stateBlock);
  Scalars saved = {state.at(slot, WatchState::Classes).get(),
                   state.at(slot, WatchState::Conflicts).get()};
  restoreClasses(t, slot,
                 {saved[0] | classes.own, saved[1] | classes.conflicts});
  return saved;
}

void Watches::restoreClasses(Translator &t, Scalar slot,
                             ArrayRef<Scalar> saved) {
  WatchState state(t, stateBlock);
  state.at(slot, WatchState::Classes).set(saved[0]);
  state.at(slot, WatchState::Conflicts).set(saved[1]);
}

void Watches::setInvariant(Translator &t, core::Pointer first, Scalar size,
                           bool isOn) {
  recordWrites();
  t.call(functions.setInvariant,
         {first.block, first.offset, size, t.i64(isOn ? invariantSpan : 0)},
         {});
}

void Watches::allowExternal(Translator &t, Scalar tags, uint64_t deeds) {
  if (deeds)
    t.call(functions.allowExternal, {tags, t.i64(deeds)}, {});
}

Scalar Watches::leak(Translator &t, Scalar tags) {
  Scalar before = WatchState(t, stateBlock)[WatchState::Leaked].get();
  setLeaked(t, before | tags);
  return before;
}

void Watches::setLeaked(Translator &t, Scalar tags) {
  WatchState(t, stateBlock)[WatchState::Leaked].set(tags);
}
