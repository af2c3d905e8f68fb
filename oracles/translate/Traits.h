// What the oracles need to know of ops without translating them, where MLIR has
// no interface for it. Each dialect says which of its ops have which trait.

#ifndef ASSAY_ORACLES_TRANSLATE_TRAITS_H
#define ASSAY_ORACLES_TRANSLATE_TRAITS_H

#include "registry/Registry.h"

#include "mlir/IR/Operation.h"

#include <array>
#include <vector>

namespace assay {

enum class Trait : uint8_t {
  // Of symbols.

  /// No other module can name it, whatever its visibility says.
  Local,
  /// The linker may put another definition in its place.
  Interposable,
  /// A module that does not use it may leave it out.
  Discardable,
  /// A global that another module defines.
  Declaration,
  Constant,
  ThreadLocal,
  /// It lists functions that run before or after all others.
  LifetimeList,
  /// It says how to transform the program, and is no part of that.
  Schedule,

  /// Its symbols run on a device, and only where the program launches them.
  DeviceModule,

  // Of control.

  ParallelLoop,
  /// It runs its body for each point of a space that its operands give.
  ImplicitLoop,
  Prints,
  /// No loop in it runs for ever.
  MakesProgress,
  CatchesExceptions,
  /// Its result is the text that a failed assertion prints.
  AssertionMessage,

  // Of memory.

  /// Its result is the address of the symbol that it names.
  TakesAddress,
  /// It can make an aligned address of one that is not.
  RoundsAddresses,
  /// From, or to, memory that is not plainly a stack slot.
  LoadsPointer,
  StoresPointer,
  CopiesBytes,
  /// It stores a pointer, wherever that may be.
  SpillsPointer,
  /// It promises that some memory never changes.
  PromisesInvariance,
  /// It promises that nothing else refers to a buffer.
  PromisesDistinctBuffer,
  /// It reads no more of a tensor that threads share than it watches, with
  /// `readFlagsOf`.
  WatchesItsReads,
  /// When an iteration ends, it copies its first operand into a slice of its
  /// second, which threads share.
  InsertsInParallel,

  /// It depends on which entries a sparse tensor stores.
  WalksEntries,

  // Of atomics.

  AtomicLoad,
  AtomicWrite,
  Fence,
  /// It orders other accesses.
  Synchronizes,
  /// An atomic that has no order among the others.
  UnorderedAtomic,

  // Of unspecified bits.

  /// Each use of those that it makes may read them differently.
  MakesUndef,
  /// It makes none of another kind.
  KeepsUndef,

  Last = KeepsUndef,
};

constexpr size_t numTraits = static_cast<size_t>(Trait::Last) + 1;

class TraitTable {
public:
  using Test = bool (*)(mlir::Operation *);

  /// A name that ends in a dot stands for a whole dialect. With a `test`, only
  /// the ops that pass it have the trait.
  void add(Trait trait, std::initializer_list<llvm::StringRef> names,
           Test test = nullptr) {
    for (llvm::StringRef name : names)
      rules[static_cast<size_t>(trait)].push_back({name, test});
  }

  struct Rule {
    bool covers(mlir::OperationName kind) const {
      return name.back() == '.' ? kind.getStringRef().starts_with(name)
                                : kind.getStringRef() == name;
    }
    bool passes(mlir::Operation *op) const { return !test || test(op); }

    llvm::StringRef name;
    Test test;
  };

  llvm::ArrayRef<Rule> rulesOf(Trait trait) const {
    return rules[static_cast<size_t>(trait)];
  }

private:
  std::array<std::vector<Rule>, numTraits> rules;
};

inline bool hasTrait(mlir::Operation *op, Trait trait) {
  return llvm::any_of(registered<TraitTable>().rulesOf(trait),
                      [&](const TraitTable::Rule &rule) {
                        return rule.covers(op->getName()) && rule.passes(op);
                      });
}

/// Whether `op`, or an op around it, has `trait`.
inline bool isWithin(mlir::Operation *op, Trait trait) {
  while (op && !hasTrait(op, trait))
    op = op->getParentOp();
  return op;
}

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_TRAITS_H
