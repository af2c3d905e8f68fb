// What an `llvm` program shares with others: pointer arguments, the attributes
// of its functions, external calls, traps and fences.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/pieces/Accesses.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"
#include "generators/builder/Regions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace assay;
using namespace mlir;

static void promise(Operation *function, Value argument, StringRef name,
                    Attribute value = nullptr) {
  cast<FunctionOpInterface>(function).setArgAttr(
      cast<BlockArgument>(argument).getArgNumber(), name,
      value ? value : UnitAttr::get(function->getContext()));
}

namespace {

class Outside {
public:
  explicit Outside(ProgramBuilder &b)
      : b(b), types(b.state<SlotTypes>()), places(b.state<Places>()),
        accesses(b.state<Accesses>()),
        promisePercent(b.choices.pick({0, 30, 50})) {}

  void access(const Place &place) {
    Place part = places.descend(place, true);
    accesses.access(part, /*writes=*/b.choices.chance(50));
  }

  /// What is known of each pointer, and guesses about the other arguments.
  void promiseValues(Operation *function, ArrayRef<Place> pointers) {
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
      APInt lower(type.getWidth(), -b.choices.between(0, 20),
                  /*isSigned=*/true);
      APInt upper(type.getWidth(), b.choices.between(8, 100));
      promise(function, argument, "llvm.range",
              LLVM::ConstantRangeAttr::get(b.context(), lower, upper));
    }
  }

  void describeEntry(Operation *entry) {
    promiseValues(entry, entryPointers);
    for (const Place &place : entryPointers)
      if (b.choices.chance(promisePercent))
        promise(entry, place.address, "llvm.noalias");
  }

  /// The entry gets pointers to one type, and uses them in turn.
  bool takeArguments() {
    constexpr size_t mostPointers = 3;
    constexpr uint64_t mostBytes = 64;
    Type type =
        entryPointers.empty() ? types.drawLeaf() : entryPointers[0].type;
    TypeExtent extent = types.layout.extentOf(type);
    if (b.isInCallee() || extent.allocSize > mostBytes)
      return false;
    while (entryPointers.size() < 2 ||
           (entryPointers.size() < mostPointers && b.choices.chance(20)))
      entryPointers.push_back(places.track(
          {b.argument(LLVM::LLVMPointerType::get(b.context())), type, nullptr,
           0, extent.allocSize, extent.abiAlignment, true}));
    for (int64_t count = b.choices.between(2, 5); count > 0; --count)
      access(b.choices.pick(entryPointers));
    return true;
  }

  /// A callee uses a few pointers in turn, and says what is true of them.
  bool passPointers() {
    if (!b.canNest())
      return false;
    SmallVector<Place> given;
    for (int64_t count = b.choices.between(1, 3); count > 0; --count) {
      Place place = b.choices.chance(80) ? places.pickWild() : Place();
      given.push_back(places.descend(place ? place : places.outside(8), false));
    }
    SmallVector<Place> own = given;
    SmallVector<bool> isWritten;
    Values addresses = llvm::map_to_vector(
        given, [](const Place &place) { return place.address; });
    Operation *callee = buildCallee(
        b, ValueRange(addresses).getTypes(), [&](ValueRange parameters) {
          for (auto [place, parameter] : llvm::zip(own, parameters)) {
            place.address = parameter;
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
          return Values();
        });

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
          types.layout.extentOf(place.type).allocSize <= place.room &&
          b.choices.chance(promisePercent))
        promise(callee, place.address, "llvm.byval", TypeAttr::get(place.type));
    }
    callWith(b, callee, addresses);
    return true;
  }

  bool callExternal() {
    Place place = places.pickWild();
    SmallVector<Value, 1> operands;
    if (place && b.choices.chance(60))
      operands.push_back(place.address);
    SmallVector<Type, 1> results(b.choices.below(2), b.pickIntegerType());
    Operation *callee =
        declareExternal(b, ValueRange(operands).getTypes(), results);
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
      callWith(b, callee, operands);
      if (place)
        access(place);
    }
    return true;
  }

  /// A division behind a test of its divisor.
  bool trap() {
    if (!b.canBranch())
      return false;
    Type type = b.pickIntegerType();
    SmallVector<Value> operands = b.values({type, type});
    Value isZero =
        b.vocabulary->compare(Comparison::Eq, operands[1], b.integer(type, 0));
    Region &region = *b.ops.getBlock()->getParent();
    Block *fails = b.addBlock(region), *goesOn = b.addBlock(region);
    b.vocabulary->branchIf(isZero, {fails, {}}, {goesOn, {}});
    b.ops.setInsertionPointToEnd(fails);
    b.create("llvm.intr.trap", {});
    if (b.choices.chance(60))
      b.create("llvm.unreachable", {});
    else
      b.vocabulary->branch({goesOn, {}});
    b.ops.setInsertionPointToEnd(goesOn);
    b.define(
        b.compute(b.choices.pick({"llvm.udiv", "llvm.urem"}), operands, type));
    return true;
  }

  bool fence() {
    using enum LLVM::AtomicOrdering;
    LLVM::AtomicOrdering ordering =
        b.choices.pick({acquire, release, acq_rel, seq_cst});
    b.create<LLVM::FenceOp>(ordering, b.choices.pick({"", "", "singlethread"}));
    return true;
  }

private:
  ProgramBuilder &b;
  SlotTypes &types;
  Places &places;
  Accesses &accesses;
  /// How often each promise is made.
  unsigned promisePercent;
  SmallVector<Place> entryPointers;
};

} // namespace

/// Poison or `undef` on one side of a choice, perhaps frozen.
static bool buildOpenValue(ProgramBuilder &b) {
  Value chosen = selectPoison(b);
  b.define(b.choices.chance(50)
               ? b.compute("llvm.freeze", chosen, chosen.getType())
               : chosen);
  return true;
}

void assay::describeEntry(ProgramBuilder &b, Operation *entry) {
  b.state<Outside>().describeEntry(entry);
}

void assay::addOutsidePieces(GeneratorTable &table) {
  table.addPieces("llvm-calls", {{"pointers", 25, &Outside::passPointers}});
  table.addPieces("outside", {{"arguments", 20, &Outside::takeArguments},
                              {"external-call", 6, &Outside::callExternal},
                              {"trap", 4, &Outside::trap},
                              {"fence", 2, &Outside::fence},
                              {"open-value", 6, buildOpenValue}});
}
