#include "passes/ir/Link.h"

#include "passes/ir/Surgery.h"

#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSet.h"

using namespace assay;
using namespace mlir;

bool assay::isDeclaredFunction(Operation *op) {
  return !symbolName(op).empty() && attributeOf(op, "function_type") &&
         op->getNumRegions() == 1 && op->getRegion(0).empty();
}

static llvm::StringMap<Operation *> symbolsAtTop(ModuleOp module) {
  llvm::StringMap<Operation *> symbols;
  for (Operation &op : module)
    symbols[symbolName(&op)] = &op;
  symbols.erase("");
  return symbols;
}

llvm::SetVector<Operation *> assay::symbolsNeededBy(ModuleOp module,
                                                    StringRef name) {
  llvm::StringMap<Operation *> symbols = symbolsAtTop(module);
  llvm::SetVector<Operation *> needed;
  auto add = [&](StringRef used) {
    if (Operation *op = symbols.lookup(used))
      needed.insert(op);
  };
  add(name);
  for (size_t next = 0; next < needed.size(); ++next)
    needed[next]->walk(
        [&](Operation *user) { llvm::for_each(symbolsUsedBy(user), add); });
  return needed;
}

static std::string describeDeclaration(Operation *function) {
  return function->getName().getStringRef().str() + " of type " +
         debugString(attributeOf(function, "function_type"));
}

llvm::Error assay::linkLibraries(ModuleOp module,
                                 ArrayRef<ModuleOp> libraries) {
  llvm::StringMap<Operation *> symbols = symbolsAtTop(module);
  llvm::StringSet<> brought;
  std::vector<std::string> wanted;
  for (Operation &op : module)
    if (!libraries.empty() && isDeclaredFunction(&op))
      wanted.emplace_back(symbolName(&op));

  for (size_t next = 0; next < wanted.size(); ++next) {
    std::string name = wanted[next], misfit;
    for (ModuleOp library : libraries) {
      llvm::SetVector<Operation *> needed = symbolsNeededBy(library, name);
      if (brought.contains(name) || needed.empty() ||
          isDeclaredFunction(needed.front()))
        continue;
      misfit = describeDeclaration(needed.front());
      if (misfit != describeDeclaration(symbols[name]))
        continue;
      for (Operation *op : needed) {
        Operation *&present = symbols[symbolName(op)];
        if (present &&
            (isDeclaredFunction(op) || brought.contains(symbolName(op))))
          continue;
        if (present &&
            (!isDeclaredFunction(present) ||
             describeDeclaration(present) != describeDeclaration(op)))
          return llvm::createStringError("the program has another @" +
                                         symbolName(op));
        if (present)
          present->erase();
        module.push_back(present = op->clone());
        if (isDeclaredFunction(op)) {
          wanted.emplace_back(symbolName(op));
          continue;
        }
        SymbolTable::setSymbolVisibility(present,
                                         SymbolTable::Visibility::Private);
        brought.insert(symbolName(op));
      }
    }
    if (!misfit.empty() && !brought.contains(name))
      return llvm::createStringError(
          "it defines @" + llvm::Twine(name) + " as " + misfit +
          ", and the program calls " + describeDeclaration(symbols[name]));
  }
  return llvm::Error::success();
}
