// Recognises a function that the passes have left alone.

#ifndef ASSAY_ORACLES_REFINEMENT_UNCHANGED_H
#define ASSAY_ORACLES_REFINEMENT_UNCHANGED_H

#include "oracles/translate/SymbolIndex.h"

namespace assay {

class UnchangedSymbols {
public:
  UnchangedSymbols(const SymbolIndex &source, const SymbolIndex &target)
      : source(source), target(target) {}

  /// Whether the target has this symbol of the source as it was, and likewise
  /// all that it refers to. Locations do not count.
  bool contains(mlir::Operation *symbol);
  /// The same for what any call of the module depends on or leaves behind: its
  /// constructors, its destructors and its public globals.
  bool containsSurroundings();

private:
  struct Comparison {
    bool isSame = false;
    llvm::SmallVector<mlir::Operation *> references;
  };
  const Comparison &compare(mlir::Operation *symbol);

  const SymbolIndex &source, &target;
  llvm::DenseMap<mlir::Operation *, Comparison> comparisons;
  llvm::DenseSet<mlir::Operation *> unchanged;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_UNCHANGED_H
