#include "oracles/refinement/Entries.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

static SmallVector<Operation *> functionsNamed(const SymbolIndex &symbols,
                                               StringRef name) {
  auto all =
      llvm::filter_to_vector(symbols.functions, [&](Operation *function) {
        return hasBody(function) &&
               SymbolTable::getSymbolName(function) == name;
      });
  Operation *exact = symbols.lookupPath(name);
  if (llvm::is_contained(symbols.functions, exact) && hasBody(exact))
    return {exact};
  return SmallVector<Operation *>(all);
}

llvm::Expected<Operation *> assay::findEntry(const SymbolIndex &symbols,
                                             StringRef name) {
  name.consume_front("@");
  SmallVector<Operation *> found = functionsNamed(symbols, name);
  if (found.size() == 1)
    return found.front();
  SmallVector<std::string> names;
  for (Operation *other : found.empty() ? symbols.functions : found)
    if (hasBody(other) && names.size() < 10)
      names.push_back(("@" + symbols.pathOf(other)).str());
  return llvm::createStringError(
      (found.empty() ? "no function @" : "more than one @") + name +
      " is defined" +
      (names.empty() ? "" : "; there is " + llvm::join(names, ", ")));
}

SmallVector<Operation *> assay::findEntries(const SymbolIndex &symbols) {
  SmallVector<Operation *> entries;
  for (Operation *function : symbols.functions)
    if (isPublicSymbol(function) && hasBody(function))
      entries.push_back(function);
  if (!entries.empty())
    return entries;
  DenseSet<Operation *> used;
  for (Operation *user : llvm::concat<Operation *const>(
           symbols.functions, symbols.globals, symbols.lifetimeLists))
    for (Operation *symbol : symbols.referencesOf(user))
      if (symbol != user)
        used.insert(symbol);
  for (Operation *function : symbols.functions)
    if (hasBody(function) && !used.contains(function))
      entries.push_back(function);
  return entries;
}

llvm::Expected<Operation *> assay::findRunEntry(const SymbolIndex &symbols,
                                                StringRef name) {
  if (!name.empty() || !functionsNamed(symbols, "main").empty())
    return findEntry(symbols, name.empty() ? "main" : name);
  SmallVector<Operation *> candidates = findEntries(symbols);
  if (candidates.size() == 1)
    return candidates[0];
  return llvm::createStringError(
      candidates.empty() ? "there is no function to run"
                         : "there is no @main; name a function with --entry");
}
