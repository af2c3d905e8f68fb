// What the ops of each dialect may lose on a round trip through their text.

#ifndef ASSAY_ORACLES_INVARIANTS_SYNTAXTABLE_H
#define ASSAY_ORACLES_INVARIANTS_SYNTAXTABLE_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

#include <vector>

namespace assay {

struct SyntaxTable {
  /// The maps of an op, each with the position of its first operand.
  using InlineMaps = llvm::SmallVector<std::pair<mlir::AffineMap, unsigned>>;

  /// For the ops whose syntax has their operands inside their maps.
  llvm::StringMap<InlineMaps (*)(mlir::Operation *)> inlineMaps;
  /// The names of attributes that only cache what others say.
  std::vector<llvm::StringRef> caches;
};

} // namespace assay

#endif // ASSAY_ORACLES_INVARIANTS_SYNTAXTABLE_H
