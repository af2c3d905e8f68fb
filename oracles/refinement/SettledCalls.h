// Keeps the cost of a long chain of calls linear. Once a function on plain
// numbers is proved, its callers may be proved with an external function in its
// place: they are then right whatever it does, and it is right for every
// caller.

#ifndef ASSAY_ORACLES_REFINEMENT_SETTLEDCALLS_H
#define ASSAY_ORACLES_REFINEMENT_SETTLEDCALLS_H

#include "oracles/translate/SymbolIndex.h"
#include "oracles/verdict/Verdict.h"

namespace assay {

class SettledCalls {
public:
  SettledCalls(const SymbolIndex &source, const SymbolIndex &target)
      : source(source), target(target) {}

  /// `functions` of the source, each after those of them that it calls.
  std::vector<mlir::Operation *>
  calleesFirst(llvm::ArrayRef<mlir::Operation *> functions) const;

  /// Notes the judgement of a function of the source, for all its callers.
  void note(mlir::Operation *function, const Judgement &judgement);

  struct Pair {
    mlir::OwningOpRef<mlir::ModuleOp> source, target;
  };
  /// Two modules with `function` alone, and declarations of its callees.
  /// Nothing unless those are all settled, and deep enough to be worth it.
  std::optional<Pair> cut(mlir::Operation *function) const;

private:
  /// Of the calls below `function`, in both programs; nothing unless all that
  /// it names is settled.
  std::optional<unsigned> depthBelow(mlir::Operation *function) const;

  const SymbolIndex &source, &target;
  /// By the path of a settled function.
  llvm::StringMap<unsigned> depths;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_SETTLEDCALLS_H
