#include "oracles/translate/SymbolIndex.h"

#include "oracles/translate/SemanticsTable.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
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

static bool hasLinkage(Operation *symbol, ArrayRef<LLVM::Linkage> linkages) {
  auto linkage = symbol->getAttrOfType<LLVM::LinkageAttr>("linkage");
  return linkage && llvm::is_contained(linkages, linkage.getLinkage());
}

bool assay::isPublicSymbol(Operation *symbol) {
  for (Operation *op = symbol; op->getParentOp(); op = op->getParentOp()) {
    auto visibility = op->getAttrOfType<StringAttr>("sym_visibility");
    if (visibility && visibility != "public")
      return false;
  }
  return !hasLinkage(symbol, {LLVM::Linkage::Private, LLVM::Linkage::Internal});
}

bool assay::isInterposable(Operation *symbol) {
  using enum LLVM::Linkage;
  return hasLinkage(symbol, {Weak, Linkonce, Common});
}

bool assay::isDiscardable(Operation *symbol) {
  using enum LLVM::Linkage;
  return hasLinkage(symbol, {Linkonce, LinkonceODR, AvailableExternally});
}

bool assay::hasPassthrough(Operation *function, StringRef name) {
  auto all = function->getAttrOfType<ArrayAttr>("passthrough");
  return all &&
         llvm::is_contained(all, StringAttr::get(function->getContext(), name));
}

Attribute assay::argumentAttribute(Operation *op, unsigned argument,
                                   StringRef name) {
  auto all = op->getAttrOfType<ArrayAttr>("arg_attrs");
  auto own = all && argument < all.size()
                 ? dyn_cast<DictionaryAttr>(all[argument])
                 : nullptr;
  return own ? own.get(name) : nullptr;
}

bool assay::hasBody(Operation *function) {
  return function->getNumRegions() && !function->getRegion(0).empty();
}

SymbolIndex::SymbolIndex(ModuleOp module, const SemanticsTable &semantics)
    : root(module) {
  add(module, "", semantics);
}

ArrayRef<Operation *> SymbolIndex::opsNamed(StringRef name) const {
  if (byOpName.empty())
    root->walk([&](Operation *op) { byOpName[op->getName()].push_back(op); });
  for (const auto &[kind, ops] : byOpName)
    if (kind.getStringRef() == name)
      return ops;
  return {};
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

void SymbolIndex::add(Operation *scope, const std::string &prefix,
                      const SemanticsTable &semantics) {
  unsigned unnamedModules = 0;
  for (Operation &op : scope->getRegion(0).getOps()) {
    auto name = op.getAttrOfType<StringAttr>("sym_name");
    if (name) {
      byName[{scope, name}] = &op;
      paths[&op] = byPath.try_emplace(prefix + name.str(), &op).first->getKey();
    }
    StringRef kind = op.getName().getStringRef();
    if (name && semantics.functions.contains(kind))
      functions.push_back(&op);
    else if (name && semantics.globals.contains(kind))
      globals.push_back(&op);
    else if (isa<LLVM::GlobalCtorsOp, LLVM::GlobalDtorsOp>(op))
      lifetimeLists.push_back(&op);
    // A schedule's module comes and goes, so it does not count.
    else if (isa<ModuleOp>(op) &&
             (!op.hasAttr("transform.with_named_sequence") ||
              llvm::any_of(op.getRegion(0).getOps(), [&](Operation &inner) {
                return semantics.functions.contains(
                    inner.getName().getStringRef());
              })))
      add(&op,
          prefix + (name ? name.str() : std::to_string(unnamedModules++)) +
              "::",
          semantics);
    else if (!isa<ModuleOp>(op) && op.getNumRegions() &&
             op.mightHaveTrait<OpTrait::SymbolTable>())
      hasUnknownScope = true;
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
