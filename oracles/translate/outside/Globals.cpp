#include "oracles/translate/outside/Globals.h"

#include "oracles/translate/outside/Identity.h"

#include "mlir/IR/OperationSupport.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace assay;
using namespace mlir;
using core::InputSlot;
using ObservedGlobal = Interface::ObservedGlobal;

static Part partOfGlobal(ModuleTranslator &module, int32_t block) {
  const TypeInfo *element = module.globalElements[-1 - block];
  return element ? element->parts[0] : Part{8};
}

/// Why the source's `global` is compared, if it is.
static std::optional<ObservedGlobal::Kind>
reasonToObserve(const Interface &interface, Operation *global) {
  StringRef path = interface.source.pathOf(global);
  Operation *other = interface.target->lookupPath(path);
  if (!other)
    return std::nullopt;
  if (!isPublicSymbol(global)) {
    if (interface.privateState == PrivateState::Arbitrary &&
        llvm::is_contained(interface.stateGlobals, path))
      return ObservedGlobal::State;
    return std::nullopt;
  }
  // Constants may be large, and seldom change.
  if (hasTrait(global, Trait::Constant) &&
      OperationEquivalence::isEquivalentTo(
          global, other, OperationEquivalence::IgnoreLocations))
    return std::nullopt;
  return ObservedGlobal::Public;
}

EntryGlobals::EntryGlobals(Translator &t)
    : t(t), interface(t.module.interface) {
  ModuleTranslator &module = t.module;
  if (module.isStrict()) {
    interface.observedGlobals.clear();
    for (Operation *global : interface.source.globals) {
      std::optional<ObservedGlobal::Kind> kind =
          reasonToObserve(interface, global);
      int32_t block = kind ? module.globalBlock(global) : 0;
      if (!block)
        continue;
      const core::Global &storage = module.program.globals[-1 - block];
      interface.observedGlobals.push_back(
          {interface.source.pathOf(global), storage.size,
           partOfGlobal(module, block),
           storage.isConstant ? ObservedGlobal::Constant : *kind});
    }
  }
  for (const ObservedGlobal &observed : interface.observedGlobals) {
    Operation *global = module.symbols.lookupPath(observed.path);
    int32_t block = global ? module.globalBlock(global) : 0;
    if (!block || module.program.globals[-1 - block].size != observed.size)
      t.unsupported("a change to the size of the global @" + observed.path);
    blocks.push_back(t.constant(32, block));
  }
}

void EntryGlobals::forEachMutable(
    function_ref<void(const ObservedGlobal &, const Span &)> visit) {
  for (auto [observed, block] : llvm::zip(interface.observedGlobals, blocks))
    if (observed.kind != ObservedGlobal::Constant)
      visit(observed, {{block, t.i64(0)}, t.i64(observed.size)});
}

void EntryGlobals::observeOne(size_t index, const std::string &name) {
  const ObservedGlobal &observed = interface.observedGlobals[index];
  const Part &part = observed.part;
  core::Pointer first{blocks[index], t.i64(0)};
  t.observeBlock(t.module.label({name}), first,
                 t.i64(observed.size / core::elementBytes(part.width)),
                 part.width, part.format);
  if (part.width == 8)
    followPointers(t, first, name);
}

void EntryGlobals::prepare() {
  for (auto [index, observed] : llvm::enumerate(interface.observedGlobals)) {
    if (observed.kind == ObservedGlobal::Constant)
      continue;
    if (interface.loadsPointers)
      interface.addBound("the caller puts no pointers into globals");
    Scalar isReplaced =
        observed.kind == ObservedGlobal::State
            ? t.boolean(true)
            : t.read(interface.addFlag("public globals have been written",
                                       Need::GlobalState));
    t.ifThen(isReplaced, [&, index = index, &observed = observed] {
      observeOne(index, ("the first value of @" + observed.path).str());
      t.inputBlock(blocks[index],
                   interface.addContents(observed.path, observed.part));
    });
  }
  if (interface.privateState != PrivateState::Arbitrary)
    return;
  // Nothing may depend on the state that only one of the programs has.
  for (StringRef path : interface.stateGlobals) {
    Operation *global = t.module.symbols.lookupPath(path);
    if (!global || (interface.source.lookupPath(path) &&
                    interface.target->lookupPath(path)))
      continue;
    if (int32_t block = t.module.globalBlock(global))
      t.inputBlock(t.constant(32, block),
                   interface.addContents(path, partOfGlobal(t.module, block)));
  }
}

void EntryGlobals::observe() {
  for (auto [index, observed] : llvm::enumerate(interface.observedGlobals))
    observeOne(index, ("@" + observed.path).str());
}

/// Whether memory is only read through `address`, and what is made of it.
static bool isOnlyRead(Value address) {
  SmallVector<Value> names = {address};
  while (!names.empty()) {
    Value name = names.pop_back_val();
    for (Operation *user : name.getUsers()) {
      if (isa<ViewLikeOpInterface>(user))
        names.push_back(user->getResult(0));
      else if (!hasEffect<MemoryEffects::Read>(user, name) ||
               hasEffect<MemoryEffects::Write>(user))
        return false;
    }
  }
  return true;
}

static void findWrittenGlobals(const SymbolIndex &symbols,
                               std::vector<StringRef> &paths) {
  llvm::SmallPtrSet<Operation *, 4> candidates;
  for (Operation *global : symbols.globals)
    if (!isPublicSymbol(global) && !hasTrait(global, Trait::Constant))
      candidates.insert(global);
  if (candidates.empty())
    return;
  for (Operation *holder :
       llvm::concat<Operation *const>(symbols.functions, symbols.globals))
    holder->walk([&](Operation *op) {
      if (op->getNumRegions())
        return;
      for (Operation *global : symbols.referencesOf(op)) {
        if (!candidates.contains(global))
          continue;
        bool reads = op->getNumResults() == 1 &&
                     (isa<TensorType>(op->getResult(0).getType()) ||
                      isOnlyRead(op->getResult(0)));
        StringRef path = symbols.pathOf(global);
        if (!reads && candidates.erase(global) &&
            !llvm::is_contained(paths, path))
          paths.push_back(path);
      }
    });
}

/// Adds the symbols from which references lead to one of `globals`.
static void findUsers(const SymbolIndex &symbols, ArrayRef<StringRef> globals,
                      llvm::StringSet<> &paths) {
  DenseMap<Operation *, SmallVector<Operation *, 2>> usersOf;
  for (Operation *user :
       llvm::concat<Operation *const>(symbols.functions, symbols.globals))
    for (Operation *used : symbols.referencesOf(user))
      usersOf[used].push_back(user);
  llvm::SetVector<Operation *> reached;
  for (StringRef path : globals)
    if (Operation *global = symbols.lookupPath(path))
      reached.insert(global);
  for (size_t next = 0; next < reached.size(); ++next) {
    paths.insert(symbols.pathOf(reached[next]));
    reached.insert_range(usersOf.lookup(reached[next]));
  }
}

ModuleState::ModuleState(const SymbolIndex &source, const SymbolIndex &target) {
  for (const SymbolIndex *symbols : {&source, &target})
    findWrittenGlobals(*symbols, globals);
  if (globals.empty())
    return;
  for (const SymbolIndex *symbols : {&source, &target})
    findUsers(*symbols, globals, users);
  for (Operation *function : source.functions) {
    StringRef path = source.pathOf(function);
    Operation *other = target.lookupPath(path);
    if (users.contains(path) && isPublicSymbol(function) && other &&
        hasBody(other))
      entries.push_back(path);
  }
}
