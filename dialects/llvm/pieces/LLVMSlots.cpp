// Programs whose variables are `llvm.alloca`s.

#include "dialects/llvm/pieces/Outside.h"
#include "generators/builder/Pieces.h"

using namespace assay;
using namespace mlir;

namespace {

class LLVMSlots {
public:
  LLVMSlots(ProgramBuilder &b, SlotFocus focus)
      : b(b), focus(focus), layout(b.module()), types(b, layout),
        places(b, layout, types, focus), accesses(b, layout, types),
        pointerType(LLVM::LLVMPointerType::get(b.context())),
        uninitialisedPercent(b.choices.pick({0, 0, 10, 40})),
        fills(b.choices.chance(35)), copies(b.choices.chance(30)),
        lifetimes(b.choices.chance(20)), debugInfo(b.choices.chance(4)) {}
  void build(unsigned outsidePercent);

private:
  void initialise(const Place &slot);
  void readBack(const Place &slot);
  void describe(StringRef intrinsic, Value value);
  void declare(bool isWild);
  uint64_t sizeOf(const Place &place) const {
    return layout.extentOf(place.type).allocSize;
  }

  bool load();
  bool store();
  bool update();
  void updateAtomically(const Place &place, Value operand);
  bool fill();
  bool copy();
  bool restart();
  bool freezeMemory();
  bool choose();
  bool compare();
  bool indirect();
  bool passToCallee();

  ProgramBuilder &b;
  SlotFocus focus;
  TypeLayout layout;
  SlotTypes types;
  Places places;
  Accesses accesses;
  Type pointerType;
  unsigned uninitialisedPercent;
  bool fills, copies, lifetimes, debugInfo;
};

} // namespace

void LLVMSlots::initialise(const Place &slot) {
  if (b.choices.chance(uninitialisedPercent))
    return;
  if (fills && b.choices.chance(40))
    return accesses.fill(slot, true);
  if (copies && b.choices.chance(40)) {
    Place from = places.pick([&](const Place &place) {
      return place.object != slot.object && place.room >= sizeOf(slot);
    });
    if (!from || b.choices.chance(30))
      from = places.outside(sizeOf(slot));
    return accesses.copy(slot, from, sizeOf(slot), true);
  }
  if (focus == SlotFocus::Promotion)
    return accesses.write(slot, slot.type);
  Places::forEachLeaf(slot.type, [&](ArrayRef<int32_t> path) {
    if (b.choices.chance(uninitialisedPercent / 2))
      return;
    Place leaf = places.member(slot, path);
    accesses.write(leaf, leaf.type);
  });
}

void LLVMSlots::readBack(const Place &slot) {
  if (copies && b.choices.chance(25))
    return accesses.copy(places.outside(sizeOf(slot)), slot, sizeOf(slot),
                         true);
  int64_t count = isAggregate(slot.type) && focus == SlotFocus::Splitting
                      ? b.choices.between(1, 3)
                      : 1;
  for (; count > 0; --count) {
    Place place = places.descend(slot, true);
    accesses.read(place, accesses.drawType(place));
  }
}

void LLVMSlots::describe(StringRef intrinsic, Value value) {
  auto file = LLVM::DIFileAttr::get(b.context(), "f.c", "");
  auto variable = LLVM::DILocalVariableAttr::get(file, "x", file, 1, 0, 0, {},
                                                 LLVM::DIFlags::Zero);
  b.create(intrinsic, value, {}, {{"varInfo", variable}});
}

void LLVMSlots::declare(bool isWild) {
  unsigned aggregatePercent = focus == SlotFocus::Splitting ? 92 : 22;
  Place slot =
      places.allocate(b.choices.chance(aggregatePercent) ? types.drawAggregate()
                                                         : types.drawLeaf(),
                      isWild);
  if (debugInfo)
    describe(b.choices.chance(20) ? "llvm.intr.dbg.value"
                                  : "llvm.intr.dbg.declare",
             slot.address);
  if (lifetimes && b.choices.chance(70)) {
    b.create("llvm.intr.lifetime.start", slot.address);
    b.atScopeEnd(
        [this, slot] { b.create("llvm.intr.lifetime.end", slot.address); });
  }
  initialise(slot);
  places.track(slot);
  b.atScopeEnd([this, slot] { readBack(slot); });
}

bool LLVMSlots::load() {
  Place place = places.pick();
  if (!place)
    return false;
  place = places.descend(place, true);
  accesses.read(place, accesses.drawType(place));
  return true;
}

bool LLVMSlots::store() {
  Place place = places.pick();
  if (!place)
    return false;
  place = places.descend(place, true);
  accesses.write(place, accesses.drawType(place));
  return true;
}

void LLVMSlots::updateAtomically(const Place &place, Value operand) {
  using enum LLVM::AtomicBinOp;
  using enum LLVM::AtomicOrdering;
  auto ordering =
      b.choices.pick({monotonic, acquire, release, acq_rel, seq_cst});
  if (b.choices.chance(70)) {
    b.define(b.create<LLVM::AtomicRMWOp>(
        b.choices.pick({add, xchg, sub, _xor, nand, max, umin}), place.address,
        operand, ordering));
    return;
  }
  Value expected = b.choices.chance(50)
                       ? accesses.load(place, operand.getType())
                       : b.value(operand.getType());
  b.define(b.create<LLVM::AtomicCmpXchgOp>(place.address, expected, operand,
                                           ordering, monotonic));
}

/// Reads and writes one place, so that a value is carried around loops.
bool LLVMSlots::update() {
  Place place = places.pick();
  if (!place)
    return false;
  place = places.descend(place, true);
  Type type = accesses.drawType(place);
  if (!type.isInteger()) {
    accesses.write(place, type);
    return true;
  }
  Value operand = b.value(type);
  uint64_t bits = layout.bitsOf(type);
  if (place.isWild && bits >= 8 && llvm::isPowerOf2_64(bits) &&
      place.alignment * 8 >= bits && b.choices.chance(30)) {
    updateAtomically(place, operand);
    return true;
  }
  Value old = accesses.load(place, type);
  if (debugInfo)
    describe("llvm.intr.dbg.value", old);
  accesses.store(place, b.binary(IntegerOp::Sub, operand, old));
  return true;
}

bool LLVMSlots::fill() {
  Place place = places.pick();
  if (place)
    accesses.fill(places.descend(place, false), false);
  return static_cast<bool>(place);
}

bool LLVMSlots::copy() {
  Place first = places.pick();
  if (!first)
    return false;
  first = places.descend(first, false);
  bool withinObject = b.choices.chance(first.isWild ? 30 : 3);
  Place second = places.pick([&](const Place &place) {
    return (place.object == first.object) == withinObject &&
           (withinObject || place.room >= sizeOf(first));
  });
  second =
      second ? places.descend(second, false) : places.outside(sizeOf(first));
  uint64_t size = sizeOf(first);
  if (b.choices.chance(50))
    std::swap(first, second);
  accesses.copy(first, second, size, false);
  return true;
}

/// Ends the life of a slot, and begins another.
bool LLVMSlots::restart() {
  Place slot = places.pick([](const Place &place) {
    return llvm::any_of(place.address.getUsers(),
                        llvm::IsaPred<LLVM::LifetimeStartOp>);
  });
  if (!slot)
    return false;
  b.create("llvm.intr.lifetime.end", slot.address);
  b.create("llvm.intr.lifetime.start", slot.address);
  initialise(slot);
  return true;
}

/// Reads a place while it is declared invariant.
bool LLVMSlots::freezeMemory() {
  Place place = places.pick();
  if (!place)
    return false;
  NamedAttribute size("size", b.ops.getI64IntegerAttr(place.room));
  Value token =
      b.compute("llvm.intr.invariant.start", place.address, pointerType, size);
  Place part = places.descend(place, true);
  accesses.read(part, part.type);
  b.create("llvm.intr.invariant.end", {token, place.address}, {}, size);
  return true;
}

bool LLVMSlots::choose() {
  Place first = places.pickWild();
  if (!first)
    return false;
  first = places.descend(first, false);
  Place second = places.descend(places.pickWild(), false);
  places.track(places.either(first, second));
  return true;
}

/// Tells whether two addresses are one. Slots with lifetimes may share theirs,
/// and so may the end of one slot and the start of another.
bool LLVMSlots::compare() {
  Place first = places.pickWild();
  if (!first || lifetimes)
    return false;
  first = places.descend(first, false);
  Place second = places.descend(places.pickWild(), false);
  if (first.room > 0 && second.room > 0)
    b.define(
        b.vocabulary.compare(b, Comparison::Eq, first.address, second.address));
  return true;
}

/// Keeps an address in a slot. Promoting that slot may free the other.
bool LLVMSlots::indirect() {
  Place place =
      focus == SlotFocus::Promotion ? places.pick() : places.pickWild();
  if (!place)
    return false;
  Place cell = places.allocate(pointerType, false);
  if (focus == SlotFocus::Splitting)
    cell = places.member(
        places.allocate(LLVM::LLVMStructType::getLiteral(
                            b.context(), {b.pickType(), pointerType}),
                        false),
        1);
  accesses.store(cell, place.address);
  place.address = accesses.load(cell, pointerType);
  places.track(place);
  return true;
}

bool LLVMSlots::passToCallee() {
  Place place = places.pickWild();
  if (!place || !b.canNest())
    return false;
  place = places.descend(place, false);
  callWith(b, place.address, [&](Value parameter) {
    place.address = parameter;
    places.track(place);
    update();
    b.fillBody();
  });
  return true;
}

void LLVMSlots::build(unsigned outsidePercent) {
  Choices &choices = b.choices;
  b.policy.riskPercent = choices.pick({0, 0, 10});
  b.enable(memberPiece("load", 25, this, &LLVMSlots::load));
  b.enable(memberPiece("store", 30, this, &LLVMSlots::store));
  b.enable({"declare", 6, [this](ProgramBuilder &b) {
              declare(b.choices.chance(35));
              return true;
            }});
  b.enableSome(
      {memberPiece("update", 20, this, &LLVMSlots::update),
       memberPiece("invariant", 2, this, &LLVMSlots::freezeMemory),
       memberPiece("choose", 4, this, &LLVMSlots::choose),
       memberPiece("compare", 2, this, &LLVMSlots::compare),
       memberPiece("indirect", 3, this, &LLVMSlots::indirect),
       memberPiece("pass-to-callee", 4, this, &LLVMSlots::passToCallee)});
  if (fills)
    b.enable(memberPiece("fill", 10, this, &LLVMSlots::fill));
  if (copies)
    b.enable(memberPiece("copy", 15, this, &LLVMSlots::copy));
  if (lifetimes)
    b.enable(memberPiece("restart", 4, this, &LLVMSlots::restart));
  bool invokes = &b.vocabulary == &llvmVocabulary() && choices.chance(8);
  if (invokes)
    b.enable({"invoke", 8, [this](ProgramBuilder &b) {
                return buildInvoke(b, [this] { store(); });
              }});
  b.enableSome(llvmPieces(), 40);
  if (choices.chance(focus == SlotFocus::Promotion ? 80 : 40))
    b.enableSome(branchPieces());
  if (choices.chance(15))
    b.enableSome(scfPieces(), 80);
  std::optional<Outside> outside;
  if (choices.chance(outsidePercent))
    outside.emplace(b, layout, types, places, accesses);

  b.beginFunction();
  declare(false);
  for (int64_t count = choices.below(3); count > 0; --count)
    declare(choices.chance(35));
  b.fill(choices.between(2, 14));
  Operation *entry = b.endFunction("f");
  if (outside)
    outside->describeEntry(entry);
  if (invokes)
    addPersonality(b);
}

OwningOpRef<ModuleOp> assay::buildLLVMSlots(Choices &choices,
                                            MLIRContext &context,
                                            SlotFocus focus,
                                            unsigned outsidePercent) {
  context.getOrLoadDialect<LLVM::LLVMDialect>();
  ProgramBuilder b(choices, context,
                   choices.chance(50) ? llvmVocabulary()
                                      : llvmInFuncVocabulary());
  drawDataLayout(b);
  LLVMSlots(b, focus).build(outsidePercent);
  return b.finish();
}
