#include "oracles/refinement/Unchanged.h"

#include "llvm/ADT/SetVector.h"

using namespace assay;
using namespace mlir;

const UnchangedSymbols::Comparison &
UnchangedSymbols::compare(Operation *symbol) {
  auto [entry, isNew] = comparisons.try_emplace(symbol);
  Comparison &comparison = entry->second;
  if (!isNew)
    return comparison;
  Operation *other = target.lookupPath(source.pathOf(symbol));
  comparison.isSame =
      other && OperationEquivalence::isEquivalentTo(
                   symbol, other, OperationEquivalence::IgnoreLocations);
  if (comparison.isSame)
    comparison.references = source.referencesOf(symbol);
  return comparison;
}

bool UnchangedSymbols::contains(Operation *symbol) {
  llvm::SmallSetVector<Operation *, 8> reached;
  reached.insert(symbol);
  for (size_t next = 0; next < reached.size(); ++next) {
    if (unchanged.contains(reached[next]))
      continue;
    const Comparison &comparison = compare(reached[next]);
    if (!comparison.isSame)
      return false;
    reached.insert_range(comparison.references);
  }
  unchanged.insert_range(reached);
  return true;
}

bool UnchangedSymbols::containsSurroundings() {
  auto isSame = [&](Operation *list, Operation *other) {
    return OperationEquivalence::isEquivalentTo(
               list, other, OperationEquivalence::IgnoreLocations) &&
           llvm::all_of(source.referencesOf(list), [&](Operation *function) {
             return contains(function);
           });
  };
  return llvm::equal(source.lifetimeLists, target.lifetimeLists, isSame) &&
         llvm::all_of(source.globals, [&](Operation *global) {
           return !isPublicSymbol(global) ||
                  !target.lookupPath(source.pathOf(global)) || contains(global);
         });
}
