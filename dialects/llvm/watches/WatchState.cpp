#include "dialects/llvm/watches/WatchState.h"

using namespace assay;
using namespace assay::promises;
using core::Pointer;

namespace {

/// Writes one of the functions.
class WatchFunction : public core::Emitter {
public:
  WatchFunction(core::Program &program, unsigned index, int32_t stateBlock,
                const Watches::Functions &functions)
      : Emitter(program, index), state(*this, stateBlock),
        functions(functions) {}

  void standIn() {}
  void access();
  void worldWrites();
  void loadTags();
  void storeTags();
  void copyTags();
  void restart();
  void shadow();
  void liveTags();
  void allowExternal();
  void setInvariant();

private:
  using State = WatchState;
  /// A byte's history is its epoch and the classes that have read and written
  /// it. Its tags lie beside the clock at which they were stored.
  static constexpr int64_t historyBytes = 24, tagBytes = 16;

  struct Range {
    Scalar block, offset, size;
  };
  Range addRange() {
    return {addParameter(32), addParameter(64), addParameter(64)};
  }
  void returnIf(Scalar condition, llvm::ArrayRef<Scalar> results = {}) {
    ifThen(condition, [&] { ret(results); });
  }
  /// Where `block` has no shadow yet, it gets one unless `cellBytes` is zero.
  Scalar shadowOf(Scalar block, Scalar plane, Scalar cellBytes) {
    return call(functions.shadow, {block, plane, cellBytes}, {32})[0];
  }
  Scalar shadowOf(Scalar block, int64_t plane) {
    return shadowOf(block, i64(plane), i64(0));
  }
  Pointer directoryEntry(Scalar block, Scalar plane);
  void forEachCell(Scalar shadow, const Range &range, int64_t cellBytes,
                   llvm::function_ref<void(Pointer)> visit) {
    loop(range.size, [&](Scalar index) {
      visit({shadow, (range.offset + index) * cellBytes});
    });
  }
  void forEachWatch(llvm::function_ref<void(Scalar)> visit) {
    loop(state[State::Depth].get(), visit);
  }
  Scalar any(Scalar bits) { return ~isZero(bits); }
  Scalar belongsToCall(Scalar slot, Scalar block) {
    return slt(state.at(slot, State::FirstBlock).get(), sext(block, 64));
  }
  void recordAccess(Scalar slot, Scalar isBased, const Range &range,
                    Scalar isWrite, Scalar mayRead);

  State state;
  const Watches::Functions &functions;
};

} // namespace

static constexpr const char *forbiddenRead =
    "a read that writeonly, readnone or memory_effects rules out";

Pointer WatchFunction::directoryEntry(Scalar block, Scalar plane) {
  // Globals have negative numbers, and take the odd rows.
  Scalar number = sext(block, 64);
  Scalar row = (number * 2) ^ apply(core::Op::AShr, number, i64(63));
  Scalar offset = (row * State::planes + plane) * 4;
  auto directory = [&] { return zext(state[State::Directory].get(), 32); };
  loopWhile([&] { return ule(sizeOf(directory()), offset); },
            [&] {
              Scalar old = directory(), size = sizeOf(old);
              Scalar grown = alloc(core::BlockKind::Value, size * 2);
              fillBytes({grown, size}, size, constant(8, 0));
              loop(apply(core::Op::LShr, size, i64(3)), [&](Scalar index) {
                HiddenWord{{grown, index * 8}}.set(
                    HiddenWord{{old, index * 8}}.get());
              });
              perform(core::Op::Discard, old);
              state[State::Directory].set(grown);
            });
  return {directory(), offset};
}

void WatchFunction::shadow() {
  Scalar block = addParameter(32), plane = addParameter(64);
  Scalar cellBytes = addParameter(64);
  Pointer entry = directoryEntry(block, plane);
  Scalar known = load(entry, 32, 1, core::Atomic);
  returnIf(isZero(cellBytes) | any(known), known);
  // The input may cut an argument short, and the solver wants a fixed size.
  Scalar bytes = sizeOf(block), ample = i64(256);
  Scalar size =
      select(hasKind(block, core::BlockKind::Argument) & ule(bytes, ample),
             ample, bytes) *
      cellBytes;
  Scalar made = alloc(core::BlockKind::Value, size);
  fillBytes({made, i64(0)}, size, constant(8, 0));
  store(entry, made, 1, core::Atomic);
  ret(made);
}

void WatchFunction::recordAccess(Scalar slot, Scalar isBased,
                                 const Range &range, Scalar isWrite,
                                 Scalar mayRead) {
  Scalar own = state.at(slot, State::Classes, isBased).get();
  Scalar conflicts = state.at(slot, State::Conflicts, isBased).get();
  Scalar epoch = state.at(slot, State::Epoch).get(), none = i64(0);
  Scalar clashes = copy(none), readsOld = copy(boolean(false));
  Scalar history = shadowOf(range.block, slot, i64(historyBytes));
  forEachCell(history, range, historyBytes, [&](Pointer cell) {
    Scalar isCurrent = eq(load(cell, 64), epoch);
    Scalar readers = select(isCurrent, load(cell + 8, 64), none);
    Scalar writers = select(isCurrent, load(cell + 16, 64), none);
    assign(clashes, clashes | writers | select(isWrite, readers, none));
    assign(readsOld, readsOld | isZero(writers));
    store(cell, epoch);
    store(cell + 8, readers | select(isWrite, none, own));
    store(cell + 16, writers | select(isWrite, own, none));
  });
  undefinedIf(~isWrite & ~mayRead & readsOld, forbiddenRead);
  Scalar broken = clashes & conflicts;
  ifThen(any(broken), [&] {
    undefinedIf(any(state.at(slot, State::Block).get()),
                "memory that changes is reached both through a noalias "
                "argument and in another way");
    undefinedIf(any(slot), "accesses alias in spite of their alias scopes");
    undefinedIf(isZero(broken & ((1 << Watches::firstFreeClass) - 1)),
                "accesses alias in spite of their TBAA tags");
    undefinedIf(boolean(true), "memory that is promised to be invariant is "
                               "written");
  });
}

void WatchFunction::access() {
  Range range = addRange();
  Scalar tags = addParameter(64), deed = addParameter(64);
  returnIf(isZero(range.size));
  forEachWatch([&](Scalar slot) {
    Scalar block = state.at(slot, State::Block).get();
    ifThen(isZero(block) | eq(block, sext(range.block, 64)), [&] {
      Scalar isBased = state.hasTag(tags, slot);
      Scalar broken =
          copy(state.at(slot, State::Forbidden, isBased).get() & deed);
      Scalar hasHistory = any(state.at(slot, State::Classes, isBased).get());
      ifThen(any(broken), [&] {
        Scalar isConstant = hasKind(range.block, core::BlockKind::Constant);
        assign(broken, select(belongsToCall(slot, range.block) |
                                  (isZero(isBased) & isConstant),
                              i64(0), broken));
        undefinedIf(any(broken & Free), "a free that nofree, readonly or "
                                        "memory_effects rules out");
        undefinedIf(any(broken & Write), "a write that readonly, readnone or "
                                         "memory_effects rules out");
        undefinedIf(any(broken) & ~hasHistory, forbiddenRead);
      });
      ifThen(hasHistory & isZero(deed & Free), [&] {
        recordAccess(slot, isBased, range, any(deed & Write), isZero(broken));
      });
    });
  });
}

void WatchFunction::worldWrites() {
  Range range = addRange();
  call(functions.access,
       {range.block, range.offset, range.size, state[State::Leaked].get(),
        i64(Write)},
       {});
}

void WatchFunction::allowExternal() {
  Scalar tags = addParameter(64), deeds = addParameter(64);
  forEachWatch([&](Scalar slot) {
    undefinedIf(
        any(state.at(slot, State::Added, state.hasTag(tags, slot)).get() &
            deeds),
        "this may do what only the target's attributes rule out");
  });
}

void WatchFunction::setInvariant() {
  Range range = addRange();
  Scalar span = addParameter(64), slot = i64(Watches::wholeRun);
  Scalar epoch = state.at(slot, State::Epoch).get();
  forEachCell(shadowOf(range.block, slot, i64(historyBytes)), range,
              historyBytes, [&](Pointer cell) {
                store(cell, epoch);
                store(cell + 8,
                      (load(cell + 8, 64) & ~Watches::invariantSpan) | span);
              });
}

void WatchFunction::restart() {
  Scalar block = addParameter(32);
  forEachWatch([&](Scalar slot) {
    Scalar history = shadowOf(block, slot, i64(0));
    fillBytes({history, i64(0)}, sizeOf(history), constant(8, 0));
  });
}

/// The tags in a cell, without those of watches that have ended since.
void WatchFunction::liveTags() {
  Pointer cell = {addParameter(32), addParameter(64)};
  Scalar tags = load(cell, 64), live = copy(i64(0));
  returnIf(isZero(tags), tags);
  Scalar stored = load(cell + 8, 64);
  forEachWatch([&](Scalar slot) {
    assign(live, live | select(ule(state.at(slot, State::Start).get(), stored),
                               state.bitOf(slot), i64(0)));
  });
  ret(tags & live);
}

void WatchFunction::loadTags() {
  Range range = addRange();
  Scalar shadow = shadowOf(range.block, State::tagsPlane), tags = copy(i64(0));
  returnIf(isZero(shadow), tags);
  forEachCell(shadow, range, tagBytes, [&](Pointer cell) {
    assign(tags,
           tags | call(functions.liveTags, {cell.block, cell.offset}, {64})[0]);
  });
  ret(tags);
}

void WatchFunction::storeTags() {
  Range range = addRange();
  Scalar tags = addParameter(64);
  returnIf(isZero(range.size));
  Scalar shadow = shadowOf(range.block, i64(State::tagsPlane),
                           select(isZero(tags), i64(0), i64(tagBytes)));
  returnIf(isZero(shadow));
  Scalar isLocal = hasKind(range.block, core::BlockKind::Stack);
  state[State::Leaked].set(state[State::Leaked].get() |
                           select(isLocal, i64(0), tags));
  forEachCell(shadow, range, tagBytes, [&](Pointer cell) {
    Scalar old = call(functions.liveTags, {cell.block, cell.offset}, {64})[0];
    store(cell, tags);
    store(cell + 8, state[State::Clock].get());
    ifThen(ne(old, tags), [&] {
      forEachWatch([&](Scalar slot) {
        HiddenWord captures = state.at(slot, State::Captures);
        captures.set(
            captures.get() +
            select(isLocal & belongsToCall(slot, range.block), i64(0),
                   state.hasTag(tags, slot) - state.hasTag(old, slot)));
      });
    });
  });
}

void WatchFunction::copyTags() {
  Pointer to = {addParameter(32), addParameter(64)};
  Range from = addRange();
  returnIf(isZero(from.size));
  ifThen(isZero(shadowOf(from.block, State::tagsPlane)), [&] {
    call(functions.storeTags, {to.block, to.offset, from.size, i64(0)}, {});
    ret({});
  });
  Scalar goesDown = ult(from.offset, to.offset);
  loop(from.size, [&](Scalar step) {
    Scalar index = select(goesDown, from.size - step - 1, step), one = i64(1);
    Scalar tags = call(functions.loadTags,
                       {from.block, from.offset + index, one}, {64})[0];
    call(functions.storeTags, {to.block, to.offset + index, one, tags}, {});
  });
}

Watches::Functions promises::addWatchFunctions(core::Program &program,
                                               int32_t stateBlock) {
  using Numbers = Watches::Functions;
  using Body = WatchFunction;
  const std::pair<unsigned Numbers::*, void (Body::*)()> all[] = {
      {&Numbers::retag, &Body::standIn},
      {&Numbers::tagsOf, &Body::standIn},
      {&Numbers::access, &Body::access},
      {&Numbers::worldWrites, &Body::worldWrites},
      {&Numbers::loadTags, &Body::loadTags},
      {&Numbers::storeTags, &Body::storeTags},
      {&Numbers::copyTags, &Body::copyTags},
      {&Numbers::restart, &Body::restart},
      {&Numbers::shadow, &Body::shadow},
      {&Numbers::liveTags, &Body::liveTags},
      {&Numbers::allowExternal, &Body::allowExternal},
      {&Numbers::setInvariant, &Body::setInvariant}};
  Numbers numbers{};
  for (auto [number, body] : all) {
    numbers.*number = program.functions.size();
    program.functions.emplace_back();
  }
  for (auto [number, body] : all) {
    Body function(program, numbers.*number, stateBlock, numbers);
    (function.*body)();
    function.ret({});
  }
  return numbers;
}
