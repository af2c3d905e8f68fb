#include "oracles/semantics/SymbolIndex.h"

#include "oracles/semantics/SemanticsTable.h"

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
  auto visibility = symbol->getAttrOfType<StringAttr>("sym_visibility");
  return !visibility || visibility == "public";
}

bool assay::hasBody(Operation *function) {
  return function->getNumRegions() && !function->getRegion(0).empty();
}

SymbolIndex::SymbolIndex(ModuleOp module, const SemanticsTable &semantics) {
  add(module, "", semantics);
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
