#include "oracles/translate/SymbolIndex.h"

#include "oracles/translate/SemanticsTable.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace assay;
using namespace mlir;

Signature::Signature(Operation *function) {
  if (auto known = dyn_cast<FunctionOpInterface>(function)) {
    arguments.assign(known.getArgumentTypes());
    results.assign(known.getResultTypes());
  } else if (auto type = function->getAttrOfType<TypeAttr>("function_type")) {
    if (auto plain = dyn_cast<FunctionType>(type.getValue())) {
      arguments.assign(plain.getInputs());
      results.assign(plain.getResults());
    }
  }
}

bool assay::isPublicSymbol(Operation *symbol) {
  for (Operation *op = symbol; op->getParentOp(); op = op->getParentOp()) {
    auto visibility = op->getAttrOfType<StringAttr>("sym_visibility");
    if ((visibility && visibility != "public") ||
        hasTrait(op, Trait::DeviceModule))
      return false;
  }
  return !hasTrait(symbol, Trait::Local);
}

bool assay::hasBody(Operation *function) {
  return function->getNumRegions() && !function->getRegion(0).empty();
}

SymbolIndex::SymbolIndex(ModuleOp module, const SemanticsTable &semantics)
    : root(module), semantics(semantics) {
  add(module, "");
}

const SymbolIndex::OpsByName &SymbolIndex::opsByName() const {
  if (byOpName.empty())
    root->walk([&](Operation *op) { byOpName[op->getName()].push_back(op); });
  return byOpName;
}

ArrayRef<Operation *> SymbolIndex::opsNamed(StringRef name) const {
  for (const auto &[kind, ops] : opsByName())
    if (kind.getStringRef() == name)
      return ops;
  return {};
}

ArrayRef<Operation *> SymbolIndex::opsWith(Trait trait) const {
  std::optional<Ops> &found = byTrait[static_cast<size_t>(trait)];
  if (found)
    return *found;
  found.emplace();
  for (const TraitTable::Rule &rule : registered<TraitTable>().rulesOf(trait))
    for (const auto &[kind, ops] : opsByName())
      if (rule.covers(kind))
        llvm::copy_if(ops, std::back_inserter(*found),
                      [&](Operation *op) { return rule.passes(op); });
  return *found;
}

size_t SymbolIndex::opCount() const {
  size_t count = 0;
  for (const auto &[kind, ops] : opsByName())
    count += ops.size();
  return count;
}

const SymbolIndex::Addressed &SymbolIndex::addressed() const {
  if (addressedSymbols)
    return *addressedSymbols;
  Addressed &all = addressedSymbols.emplace();
  for (Operation *op : opsWith(Trait::TakesAddress))
    for (Operation *symbol : referencesOf(op))
      if (semantics.isFunction(symbol))
        all.functions.insert(symbol);
      else if (semantics.isGlobal(symbol))
        all.globals.insert(symbol);
  return all;
}

ArrayRef<Operation *> SymbolIndex::callsOf(Operation *function) const {
  if (!calls) {
    calls.emplace();
    root->walk([&](CallOpInterface call) {
      if (auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
        (*calls)[lookup(call, name)].push_back(call);
    });
  }
  auto found = calls->find(function);
  return found == calls->end() ? ArrayRef<Operation *>() : found->second;
}

void SymbolIndex::add(Operation *scope, const std::string &prefix) {
  unsigned unnamedModules = 0;
  auto isFunction = [&](Operation &op) { return semantics.isFunction(&op); };
  for (Operation &op : scope->getRegion(0).getOps()) {
    auto name = op.getAttrOfType<StringAttr>("sym_name");
    if (name) {
      byName[{scope, name}] = &op;
      paths[&op] = byPath.try_emplace(prefix + name.str(), &op).first->getKey();
    }
    if (name && isFunction(op)) {
      functions.push_back(&op);
      hasExternalFunction |=
          !hasBody(&op) || hasTrait(&op, Trait::Interposable);
    } else if (name && semantics.isGlobal(&op)) {
      globals.push_back(&op);
    } else if (hasTrait(&op, Trait::LifetimeList)) {
      lifetimeLists.push_back(&op);
    } else if (name && hasTrait(&op, Trait::DeviceModule)) {
      add(&op, prefix + name.str() + "::");
    } else if (!isa<ModuleOp>(op)) {
      hasUnknownScope |=
          op.getNumRegions() && op.mightHaveTrait<OpTrait::SymbolTable>();
    } else if (!hasTrait(&op, Trait::Schedule) ||
               llvm::any_of(op.getRegion(0).getOps(), isFunction)) {
      // A schedule's module comes and goes, so it does not count.
      add(&op, prefix + (name ? name.str() : std::to_string(unnamedModules++)) +
                   "::");
    }
  }
}

Operation *SymbolIndex::lookup(Operation *user, SymbolRefAttr name) const {
  for (Operation *scope = user; scope; scope = scope->getParentOp()) {
    Operation *found = byName.lookup({scope, name.getRootReference()});
    if (!found)
      continue;
    for (FlatSymbolRefAttr nested : name.getNestedReferences())
      found = byName.lookup({found, nested.getAttr()});
    return found;
  }
  return nullptr;
}

SmallVector<Operation *> SymbolIndex::referencesOf(Operation *root) const {
  SmallVector<Operation *> references;
  root->walk([&](Operation *op) {
    for (Attribute held : {op->getPropertiesAsAttribute(),
                           Attribute(op->getRawDictionaryAttrs())})
      if (held)
        held.walk([&](SymbolRefAttr name) {
          if (Operation *referenced = lookup(op, name))
            references.push_back(referenced);
        });
  });
  return references;
}
