// States in a source program what its passes take for granted, so that an input
// which breaks the promise is undefined and says nothing.

#ifndef ASSAY_ORACLES_JUDGE_PROMISES_H
#define ASSAY_ORACLES_JUDGE_PROMISES_H

#include "oracles/verdict/Verdict.h"
#include "passes/catalogue/PassTable.h"

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// What some passes take for granted about the ops of each dialect.
struct PromiseTable {
  struct Promise {
    bool (*isAssumed)(const Liberties &);
    /// Adds the assumption to the ops of `program` that are subject to it, and
    /// gives it in words; or "", if there are none.
    std::string (*state)(mlir::ModuleOp program, const Liberties &);
  };
  std::vector<Promise> promises;
};

/// Replaces each miscompilation by what `judge` says of its function in a copy
/// of `source` that assumes what `liberties` do. Does nothing if no op of
/// `source` is subject to an assumption.
void judgeAgainUnderPromises(
    llvm::MutableArrayRef<Judgement> judgements, mlir::ModuleOp source,
    const Liberties &liberties,
    llvm::function_ref<Judgement(mlir::ModuleOp, const std::string &)> judge);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_PROMISES_H
