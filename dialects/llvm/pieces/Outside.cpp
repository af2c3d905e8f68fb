#include "dialects/llvm/pieces/Outside.h"

using namespace assay;
using namespace mlir;

Outside::Outside(ProgramBuilder &b, const TypeLayout &layout, SlotTypes &types,
                 Places &places, Accesses &accesses)
    : b(b), layout(layout), types(types), places(places), accesses(accesses),
      promisePercent(b.choices.pick({0, 30, 50})) {
  b.enable(memberPiece("pass-pointers", 25, this, &Outside::passPointers));
  b.enableSome({memberPiece("take-pointers", 20, this, &Outside::takeArguments),
                memberPiece("external-call", 6, this, &Outside::callExternal),
                memberPiece("trap", 4, this, &Outside::trap),
                memberPiece("fence", 2, this, &Outside::fence),
                memberPiece("open-value", 6, this, &Outside::openValue)});
}

void Outside::access(const Place &place, bool mayWrite) {
  Place part = places.descend(place, true);
  if (mayWrite && b.choices.chance(50))
    accesses.write(part, accesses.drawType(part));
  else
    accesses.read(part, accesses.drawType(part));
}

static void promise(Operation *function, Value argument, StringRef name,
                    Attribute value = nullptr) {
  cast<FunctionOpInterface>(function).setArgAttr(
      cast<BlockArgument>(argument).getArgNumber(), name,
      value ? value : UnitAttr::get(function->getContext()));
}

/// What is known of each pointer, and guesses about the other arguments.
void Outside::promiseValues(Operation *function, ArrayRef<Place> pointers) {
  for (const Place &place : pointers) {
    if (b.choices.chance(promisePercent))
      promise(function, place.address, "llvm.nonnull");
    if (b.choices.chance(promisePercent))
      promise(function, place.address, "llvm.align",
              b.ops.getI64IntegerAttr(place.alignment));
    if (place.room > 0 && b.choices.chance(promisePercent))
      promise(function, place.address,
              b.choices.pick(
                  {"llvm.dereferenceable", "llvm.dereferenceable_or_null"}),
              b.ops.getI64IntegerAttr(place.room));
  }
  for (Value argument : function->getRegion(0).getArguments()) {
    if (b.choices.chance(promisePercent / 2))
      promise(function, argument, "llvm.noundef");
    auto type = dyn_cast<IntegerType>(argument.getType());
    if (!type || type.getWidth() < 8 || !b.choices.chance(promisePercent / 4))
      continue;
    APInt lower(type.getWidth(), -b.choices.between(0, 20), /*isSigned=*/true);
    APInt upper(type.getWidth(), b.choices.between(8, 100));
    promise(function, argument, "llvm.range",
            LLVM::ConstantRangeAttr::get(b.context(), lower, upper));
  }
}

void Outside::describeEntry(Operation *entry) {
  promiseValues(entry, entryPointers);
  for (const Place &place : entryPointers)
    if (b.choices.chance(promisePercent))
      promise(entry, place.address, "llvm.noalias");
}

/// The entry gets pointers to one type, and uses them in turn.
bool Outside::takeArguments() {
  constexpr size_t mostPointers = 3;
  constexpr uint64_t mostBytes = 64;
  Type type = entryPointers.empty() ? types.drawLeaf() : entryPointers[0].type;
  TypeExtent extent = layout.extentOf(type);
  if (b.isInCallee() || extent.allocSize > mostBytes)
    return false;
  while (entryPointers.size() < 2 ||
         (entryPointers.size() < mostPointers && b.choices.chance(20)))
    entryPointers.push_back(places.track(
        {b.argument(LLVM::LLVMPointerType::get(b.context())), type, nullptr, 0,
         extent.allocSize, extent.abiAlignment, true}));
  for (int64_t count = b.choices.between(2, 5); count > 0; --count)
    access(b.choices.pick(entryPointers));
  return true;
}

/// A callee uses a few pointers in turn, and says what is true of them.
bool Outside::passPointers() {
  if (!b.canNest())
    return false;
  SmallVector<Place> given;
  for (int64_t count = b.choices.between(1, 3); count > 0; --count) {
    Place place = b.choices.chance(80) ? places.pickWild() : Place();
    given.push_back(places.descend(place ? place : places.outside(8), false));
  }
  b.beginFunction();
  SmallVector<Place> own = given;
  SmallVector<bool> isWritten;
  for (Place &place : own) {
    place.address = b.argument(place.address.getType());
    isWritten.push_back(b.choices.chance(70));
  }
  // Whatever is not in scope is only accessed here, within its type.
  for (int64_t count = b.choices.between(2, 5); count > 0; --count) {
    size_t which = b.choices.below(own.size());
    if (isWritten[which] && b.choices.chance(60))
      accesses.write(own[which], own[which].type);
    else
      accesses.read(own[which], own[which].type);
  }
  Operation *callee = b.endFunction(b.freshName("g"), /*isPublic=*/false);

  promiseValues(callee, own);
  for (auto [place, writes] : llvm::zip(own, isWritten)) {
    bool isAlone = llvm::all_of(own, [&](const Place &other) {
      return &other == &place ||
             (place.object && other.object && place.object != other.object);
    });
    if (!writes && b.choices.chance(promisePercent))
      promise(callee, place.address, "llvm.readonly");
    if (isAlone && b.choices.chance(2 * promisePercent))
      promise(callee, place.address, "llvm.noalias");
    if (isa<LLVM::LLVMFuncOp>(callee) &&
        layout.extentOf(place.type).allocSize <= place.room &&
        b.choices.chance(promisePercent))
      promise(callee, place.address, "llvm.byval", TypeAttr::get(place.type));
  }
  SmallVector<Value> arguments;
  for (Type type : callee->getRegion(0).getArgumentTypes())
    arguments.push_back(arguments.size() < given.size()
                            ? given[arguments.size()].address
                            : b.value(type));
  b.defineAll(b.vocabulary.call(b, callee, arguments));
  return true;
}

bool Outside::callExternal() {
  Place place = places.pickWild();
  SmallVector<Value, 1> operands;
  if (place && b.choices.chance(60))
    operands.push_back(place.address);
  SmallVector<Type, 1> results(b.choices.below(2), b.pickIntegerType());
  Operation *callee = nullptr;
  b.atModuleLevel([&] {
    callee = b.vocabulary.function(b, b.freshName("external"),
                                   ValueRange(operands).getTypes(), results,
                                   /*isPublic=*/false);
  });
  if (auto declared = dyn_cast<LLVM::LLVMFuncOp>(callee)) {
    for (StringRef name : {"llvm.readonly", "llvm.nocapture"})
      if (!operands.empty() && b.choices.chance(promisePercent))
        declared.setArgAttr(0, name, b.ops.getUnitAttr());
    declared.setWillReturn(b.choices.chance(promisePercent));
    declared.setNoUnwind(b.choices.chance(promisePercent));
    SmallVector<LLVM::ModRefInfo> effects(6, LLVM::ModRefInfo::NoModRef);
    for (LLVM::ModRefInfo &effect : MutableArrayRef(effects).take_front(3))
      effect = static_cast<LLVM::ModRefInfo>(b.choices.below(4));
    if (b.choices.chance(promisePercent))
      declared.setMemoryEffectsAttr(
          LLVM::MemoryEffectsAttr::get(b.context(), effects));
  }
  for (int64_t count = b.choices.between(1, 2); count > 0; --count) {
    b.defineAll(b.vocabulary.call(b, callee, operands));
    if (place)
      access(place);
  }
  return true;
}

/// A division behind a test of its divisor.
bool Outside::trap() {
  if (!b.canBranch())
    return false;
  Type type = b.pickIntegerType();
  SmallVector<Value> operands = b.values({type, type});
  Value isZero =
      b.vocabulary.compare(b, Comparison::Eq, operands[1], b.integer(type, 0));
  Region &region = *b.ops.getBlock()->getParent();
  Block *fails = b.addBlock(region), *goesOn = b.addBlock(region);
  b.vocabulary.branchIf(b, isZero, {fails, {}}, {goesOn, {}});
  b.ops.setInsertionPointToEnd(fails);
  b.create("llvm.intr.trap", {});
  if (b.choices.chance(60))
    b.create("llvm.unreachable", {});
  else
    b.vocabulary.branch(b, {goesOn, {}});
  b.ops.setInsertionPointToEnd(goesOn);
  b.define(
      b.compute(b.choices.pick({"llvm.udiv", "llvm.urem"}), operands, type));
  return true;
}

bool Outside::fence() {
  using enum LLVM::AtomicOrdering;
  LLVM::AtomicOrdering ordering =
      b.choices.pick({acquire, release, acq_rel, seq_cst});
  b.create<LLVM::FenceOp>(ordering, b.choices.pick({"", "", "singlethread"}));
  return true;
}

/// Poison or `undef` on one side of a choice, perhaps frozen.
bool Outside::openValue() {
  Type type = b.pickType();
  Value condition = b.condition(), known = b.value(type);
  Value open = b.compute(
      b.choices.pick({"llvm.mlir.poison", "llvm.mlir.undef"}), {}, type);
  Value chosen = b.vocabulary.select(b, condition, known, open);
  b.define(b.choices.chance(50) ? b.compute("llvm.freeze", chosen, type)
                                : chosen);
  return true;
}
