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
    symbol->walk([&](Operation *op) {
      for (Attribute held : {op->getPropertiesAsAttribute(),
                             Attribute(op->getRawDictionaryAttrs())})
        if (held)
          held.walk([&](SymbolRefAttr name) {
            if (Operation *referenced = source.lookup(op, name))
              comparison.references.push_back(referenced);
          });
    });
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
