// Programs whose variables are `llvm.alloca`s.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/pieces/Accesses.h"
#include "dialects/llvm/pieces/LLVMVocabulary.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"
#include "generators/builder/Regions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace assay;
using namespace mlir;

namespace {

struct LLVMSlots {
  explicit LLVMSlots(ProgramBuilder &b)
      : b(b), types(b.state<SlotTypes>()), places(b.state<Places>()),
        accesses(b.state<Accesses>()),
        pointerType(LLVM::LLVMPointerType::get(b.context())),
        uninitialisedPercent(b.choices.pick({0, 0, 10, 40})),
        fills(b.choices.chance(35)), copies(b.choices.chance(30)),
        lifetimes(b.choices.chance(20)), debugInfo(b.choices.chance(4)) {}

  uint64_t sizeOf(const Place &place) const {
    return types.layout.extentOf(place.type).allocSize;
  }

  bool load() {
    return accesses.access(places.pickPart(/*toLeaf=*/true), /*writes=*/false);
  }

  bool store() {
    return accesses.access(places.pickPart(/*toLeaf=*/true), /*writes=*/true);
  }

  bool declareAny() {
    declare(b.choices.chance(35));
    return true;
  }

  void initialise(const Place &slot) {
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
    if (places.focus == SlotFocus::Promotion)
      return accesses.write(slot, slot.type);
    Places::forEachLeaf(slot.type, [&](ArrayRef<int32_t> path) {
      if (b.choices.chance(uninitialisedPercent / 2))
        return;
      Place leaf = places.member(slot, path);
      accesses.write(leaf, leaf.type);
    });
  }

  void readBack(const Place &slot) {
    if (copies && b.choices.chance(25))
      return accesses.copy(places.outside(sizeOf(slot)), slot, sizeOf(slot),
                           true);
    int64_t count =
        isAggregate(slot.type) && places.focus == SlotFocus::Splitting
            ? b.choices.between(1, 3)
            : 1;
    for (; count > 0; --count) {
      accesses.access(places.descend(slot, true), /*writes=*/false);
    }
  }

  void describe(StringRef intrinsic, Value value) {
    auto file = LLVM::DIFileAttr::get(b.context(), "f.c", "");
    auto variable = LLVM::DILocalVariableAttr::get(file, "x", file, 1, 0, 0, {},
                                                   LLVM::DIFlags::Zero);
    b.create(intrinsic, value, {}, {{"varInfo", variable}});
  }

  void declare(bool isWild) {
    unsigned aggregatePercent = places.focus == SlotFocus::Splitting ? 92 : 22;
    Place slot = places.allocate(b.choices.chance(aggregatePercent)
                                     ? types.drawAggregate()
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

  void updateAtomically(const Place &place, Value operand) {
    using enum LLVM::AtomicBinOp;
    using enum LLVM::AtomicOrdering;
    auto ordering =
        b.choices.pick({monotonic, acquire, release, acq_rel, seq_cst});
    if (b.choices.chance(70)) {
      b.define(b.create<LLVM::AtomicRMWOp>(
          b.choices.pick({add, xchg, sub, _xor, nand, max, umin}),
          place.address, operand, ordering));
      return;
    }
    Value expected = b.choices.chance(50)
                         ? accesses.load(place, operand.getType())
                         : b.value(operand.getType());
    b.define(b.create<LLVM::AtomicCmpXchgOp>(place.address, expected, operand,
                                             ordering, monotonic));
  }

  /// Reads and writes one place, so that a value is carried around loops.
  bool update() {
    Place place = places.pickPart(/*toLeaf=*/true);
    if (!place)
      return false;
    Type type = accesses.drawType(place);
    if (!type.isInteger()) {
      accesses.write(place, type);
      return true;
    }
    Value operand = b.value(type);
    uint64_t bits = types.layout.bitsOf(type);
    if (place.isWild && llvm::is_contained({8, 16, 32, 64}, bits) &&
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

  bool fill() {
    Place place = places.pickPart(/*toLeaf=*/false);
    if (place)
      accesses.fill(place, false);
    return static_cast<bool>(place);
  }

  bool copy() {
    Place first = places.pickPart(/*toLeaf=*/false);
    if (!first)
      return false;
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
  bool restart() {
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
  bool freezeMemory() {
    Place place = places.pick();
    if (!place)
      return false;
    NamedAttribute size("size", b.ops.getI64IntegerAttr(place.room));
    Value token = b.compute("llvm.intr.invariant.start", place.address,
                            pointerType, size);
    Place part = places.descend(place, true);
    accesses.read(part, part.type);
    b.create("llvm.intr.invariant.end", {token, place.address}, {}, size);
    return true;
  }

  bool choose() {
    Place first = places.pickPart(/*toLeaf=*/false, /*mustBeWild=*/true);
    if (!first)
      return false;
    Place second = places.descend(places.pickWild(), false);
    places.track(places.either(first, second));
    return true;
  }

  /// Tells whether two addresses are one. Slots with lifetimes may share
  /// theirs, and so may the end of one slot and the start of another.
  bool compare() {
    Place first = places.pickPart(/*toLeaf=*/false, /*mustBeWild=*/true);
    if (!first || lifetimes)
      return false;
    Place second = places.descend(places.pickWild(), false);
    if (first.room > 0 && second.room > 0)
      b.define(
          b.vocabulary->compare(Comparison::Eq, first.address, second.address));
    return true;
  }

  /// Keeps an address in a slot. Promoting that slot may free the other.
  bool indirect() {
    Place place = places.focus == SlotFocus::Promotion ? places.pick()
                                                       : places.pickWild();
    if (!place)
      return false;
    Place cell = places.allocate(pointerType, false);
    if (places.focus == SlotFocus::Splitting)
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

  bool passToCallee() {
    Place place = places.pickPart(/*toLeaf=*/false, /*mustBeWild=*/true);
    if (!place || !b.canNest())
      return false;
    Value address = place.address;
    Operation *callee = buildCallee(b, pointerType, [&](ValueRange parameters) {
      place.address = parameters[0];
      places.track(place);
      update();
      return b.fillBody({});
    });
    callWith(b, callee, address);
    return true;
  }

  ProgramBuilder &b;
  SlotTypes &types;
  Places &places;
  Accesses &accesses;
  Type pointerType;
  unsigned uninitialisedPercent;
  bool fills, copies, lifetimes, debugInfo;
};

} // namespace

/// An `llvm.invoke`, with a store in each of its successors. The callee never
/// throws, but a pass must keep the path on which it does.
static bool buildInvoke(ProgramBuilder &b) {
  if (!b.canNest() || !b.canBranch())
    return false;
  Type type = b.pickType();
  auto callee = cast<LLVM::LLVMFuncOp>(
      buildCallee(b, {}, [&](ValueRange) { return b.values(type); }));
  SmallVector<Value> arguments = b.values(callee.getArgumentTypes());
  Value fallback = b.value(type);
  Region &region = *b.ops.getBlock()->getParent();
  Block *unwind = b.addBlock(region), *normal = b.addBlock(region),
        *join = b.addBlock(region, type);
  Value result = b.create<LLVM::InvokeOp>(callee, arguments, normal,
                                          ValueRange(), unwind, ValueRange())
                     .getResult();
  for (Block *block : {unwind, normal}) {
    b.enter(block);
    if (block == unwind)
      b.compute("llvm.landingpad", {}, b.ops.getI32Type(),
                {{"cleanup", b.ops.getUnitAttr()}});
    Value passed = b.offer(block == unwind ? fallback : result);
    b.state<LLVMSlots>().store();
    b.vocabulary->branch({join, {passed}});
    b.leave();
  }
  b.ops.setInsertionPointToEnd(join);
  b.define(join->getArgument(0));
  return true;
}

/// Gives the finished functions the personality that landing pads need.
static void addPersonality(ProgramBuilder &b) {
  if (!b.module()
           .walk([](LLVM::LandingpadOp) { return WalkResult::interrupt(); })
           .wasInterrupted())
    return;
  StringRef personality = "__gcc_personality_v0";
  for (auto function : b.module().getOps<LLVM::LLVMFuncOp>())
    function.setPersonality(personality);
  b.vocabulary->function(personality, {}, b.ops.getI32Type(), true);
}

/// `outsidePercent` of the programs have the pieces of Outside.cpp too.
static void buildLLVMSlots(ProgramBuilder &b, SlotFocus focus,
                           unsigned outsidePercent) {
  Choices &choices = b.choices;
  bool inFunc = choices.chance(50);
  speakLLVM(b, inFunc);
  drawDataLayout(b);
  b.state<Places>(focus);
  auto &slots = b.state<LLVMSlots>();
  b.policy.riskPercent = choices.pick({0, 0, 10});
  b.enable("llvm-variables");
  b.enableSome("llvm-uses");
  if (slots.fills)
    b.enable("llvm-intrinsics.fill");
  if (slots.copies)
    b.enable("llvm-intrinsics.copy");
  if (slots.lifetimes)
    b.enable("llvm-intrinsics.restart");
  if (!inFunc && choices.chance(8))
    b.enable("llvm-calls.invoke");
  b.enableSome("llvm", 40);
  if (choices.chance(focus == SlotFocus::Promotion ? 80 : 40))
    b.enableSome("cf");
  if (choices.chance(15))
    b.enableSome("scf", 80);
  bool hasOutside = choices.chance(outsidePercent);
  if (hasOutside) {
    b.enable("llvm-calls.pointers");
    b.enableSome("outside");
  }

  slots.declare(false);
  for (int64_t count = choices.below(3); count > 0; --count)
    slots.declareAny();
  Operation *entry = b.fillEntry(2, 14);
  if (hasOutside)
    describeEntry(b, entry);
  addPersonality(b);
}

static void buildAnyLLVMSlots(ProgramBuilder &b) {
  buildLLVMSlots(
      b, b.choices.pick({SlotFocus::Promotion, SlotFocus::Splitting}), 60);
}

/// The functions have a linkage that the linker merges.
static void linkOnceFunctions(ProgramBuilder &b) {
  buildAnyLLVMSlots(b);
  for (LLVM::LLVMFuncOp function : b.module().getOps<LLVM::LLVMFuncOp>())
    if (!function.isExternal())
      function.setLinkage(LLVM::Linkage::LinkonceODR);
}

void assay::addLLVMPieces(GeneratorTable &table) {
  table.addPieces(
      "llvm",
      {{"integer", 25,
        UniformOps{"llvm.add llvm.sub llvm.mul llvm.xor llvm.and llvm.or",
                   holdsIntegers}},
       {"shift", 6,
        UniformOps{"llvm.shl llvm.lshr llvm.ashr", holdsIntegers, 2,
                   pickShiftAmount}},
       {"division", 3,
        UniformOps{"llvm.udiv llvm.sdiv llvm.urem llvm.srem", holdsIntegers, 2,
                   pickDivisor}},
       {"float", 10,
        UniformOps{"llvm.fadd llvm.fsub llvm.fmul llvm.fdiv", holdsFloats}},
       {"select", 6, buildSelect},
       {"conversions", 8, buildConversions}});
  table.addPieces("llvm-variables", {{"load", 25, &LLVMSlots::load},
                                     {"store", 30, &LLVMSlots::store},
                                     {"declare", 6, &LLVMSlots::declareAny}});
  table.addPieces("llvm-uses", {{"update", 20, &LLVMSlots::update},
                                {"invariant", 2, &LLVMSlots::freezeMemory},
                                {"choose", 4, &LLVMSlots::choose},
                                {"compare", 2, &LLVMSlots::compare},
                                {"indirect", 3, &LLVMSlots::indirect},
                                {"callee", 4, &LLVMSlots::passToCallee}});
  table.addPieces("llvm-intrinsics", {{"fill", 10, &LLVMSlots::fill},
                                      {"copy", 15, &LLVMSlots::copy},
                                      {"restart", 4, &LLVMSlots::restart}});
  table.addPieces("llvm-calls", {{"invoke", 8, buildInvoke}});

  table.addKind("llvm-scalars", [](ProgramBuilder &b) {
    buildLLVMSlots(b, SlotFocus::Promotion, 8);
  });
  table.addKind("llvm-aggregates", [](ProgramBuilder &b) {
    buildLLVMSlots(b, SlotFocus::Splitting, 8);
  });
  table.addKind("llvm-slots", buildAnyLLVMSlots);
  table.addKind("linkonce-functions", linkOnceFunctions);
}
