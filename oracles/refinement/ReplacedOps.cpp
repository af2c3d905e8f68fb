#include "oracles/refinement/ReplacedOps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace assay;

llvm::DenseSet<OpKind> assay::findReplacedOps(mlir::ModuleOp source,
                                              mlir::ModuleOp target,
                                              llvm::StringRef patterns) {
  llvm::DenseSet<OpKind> replaced;
  if (patterns.empty())
    return replaced;
  llvm::DenseMap<OpKind, int64_t> lost;
  source.walk([&](mlir::Operation *op) { ++lost[kindOfOp(op)]; });
  target.walk([&](mlir::Operation *op) { --lost[kindOfOp(op)]; });
  for (llvm::StringRef word : llvm::split(patterns, ' ')) {
    llvm::GlobPattern pattern = llvm::cantFail(llvm::GlobPattern::create(word));
    for (auto [kind, count] : lost)
      if (count > 0 && pattern.match(kind.first.getStringRef()))
        replaced.insert(kind);
  }
  return replaced;
}
