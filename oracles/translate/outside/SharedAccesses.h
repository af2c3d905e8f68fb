// Volatile accesses, and atomic ones to memory that other threads may know, are
// part of what a run shows.
//
// Atomics are events, in their order. But some have no order among each other,
// nor have those of a parallel loop, and there the target only has to make as
// many of each strength as the source.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_SHAREDACCESSES_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_SHAREDACCESSES_H

#include "oracles/translate/Translator.h"

#include "llvm/Support/AtomicOrdering.h"

namespace assay {

struct SharedAccess {
  enum Kind { Load, Store, Update, Fence };
  Kind kind;
  core::Pointer place;
  uint64_t bytes = 0;
  /// What is written, if anything.
  mlir::Type type;
  Scalars value;
};

struct Atomicity {
  llvm::AtomicOrdering ordering = llvm::AtomicOrdering::Monotonic;
  /// Empty for the whole system.
  llvm::StringRef scope;
  /// An exchange that may fail for no reason.
  bool isWeak = false;
  /// In a target, it is no event, since it only prepares one.
  bool isPreparatory = false;
};

void observeVolatile(Translator &t, const SharedAccess &access);
/// Of a memory intrinsic, after it has run. `from` is null for a `memset`.
void observeVolatileBytes(Translator &t, core::Pointer to,
                          const core::Pointer *from, Scalar length);
/// Replaces what a volatile load has found by what the world outside has put
/// there, if it can and does.
void letWorldChange(Translator &t, Scalar block, mlir::Type type,
                    Scalars &parts);

void observeAtomic(Translator &t, const SharedAccess &access,
                   Atomicity atomicity);
/// At the end of a run, shows how many atomics there were that are no events.
void observeAtomicCounts(Translator &t);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_SHAREDACCESSES_H
