// Promises on single accesses: alias scopes, TBAA tags and invariant memory.

#ifndef ASSAY_DIALECTS_LLVM_PROMISES_ALIASING_H
#define ASSAY_DIALECTS_LLVM_PROMISES_ALIASING_H

#include "oracles/translate/Translator.h"

namespace assay::promises {

/// While it lives, the accesses that are emitted, and those of the functions
/// that are called, have the promises of `op`.
class AccessPromises {
public:
  AccessPromises(Translator &t, mlir::Operation *op);
  AccessPromises(const AccessPromises &) = delete;
  ~AccessPromises();

private:
  Translator &t;
  /// The slot of a watch, and what it had before.
  llvm::SmallVector<std::pair<Scalar, Scalars>, 0> saved;
};

/// Begins a watch for each domain of alias scopes in `function`, and gives the
/// first one's slot, if there is any.
Scalar beginAliasScopes(Translator &t, mlir::Operation *function);

/// `noalias.scope.decl`, `invariant.start` and `invariant.end`.
void addAliasingIntrinsics(SemanticsTable &table);

} // namespace assay::promises

#endif // ASSAY_DIALECTS_LLVM_PROMISES_ALIASING_H
