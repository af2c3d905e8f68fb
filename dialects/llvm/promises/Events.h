// Volatile accesses, and atomic ones to memory that other threads may know, are
// part of what a run shows.
//
// The atomics of `llvm` code are events, in their order. Those of `memref` have
// no order among each other, nor have those of a parallel loop, so there the
// target only has to make as many of each strength as the source.

#ifndef ASSAY_DIALECTS_LLVM_PROMISES_EVENTS_H
#define ASSAY_DIALECTS_LLVM_PROMISES_EVENTS_H

#include "oracles/translate/Translator.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace assay::promises {

struct Access {
  enum Kind { Load, Store, Update, Fence };
  Kind kind;
  core::Pointer place;
  uint64_t bytes = 0;
  /// What is written, if anything.
  mlir::Type type;
  Scalars value;
};

struct Atomicity {
  mlir::LLVM::AtomicOrdering ordering = mlir::LLVM::AtomicOrdering::monotonic;
  /// Empty for the whole system.
  llvm::StringRef scope;
  /// A `cmpxchg` that may fail for no reason.
  bool isWeak = false;
};

void observeVolatile(Translator &t, const Access &access);
/// Of a memory intrinsic, after it has run. `from` is null for a `memset`.
void observeVolatileBytes(Translator &t, core::Pointer to,
                          const core::Pointer *from, Scalar length);
/// Replaces what a volatile load has found by what the world outside has put
/// there, if it can and does.
void letWorldChange(Translator &t, Scalar block, mlir::Type type,
                    Scalars &parts);

/// Does nothing for `not_atomic`.
void observeAtomic(Translator &t, const Access &access, Atomicity atomicity);
/// At the end of a run, shows how many atomics there were that are no events.
void observeAtomicCounts(Translator &t);

} // namespace assay::promises

#endif // ASSAY_DIALECTS_LLVM_PROMISES_EVENTS_H
