// Promises about the use of memory, such as `noalias` or `readonly`, are kept
// by watches. A watch lasts for a call, and sees every access of that call.
//
// The running watches form a stack in a hidden global. A pointer that is based
// on the argument of watch k carries bit k in its *tags*. Rules only begin
// watches and tag arguments; Instrument.h adds the rest to the finished
// program, so a program without such promises pays nothing.

#ifndef ASSAY_DIALECTS_LLVM_WATCHES_WATCHES_H
#define ASSAY_DIALECTS_LLVM_WATCHES_WATCHES_H

#include "oracles/translate/Abi.h"

#include "llvm/ADT/SetVector.h"

namespace assay::promises {

/// Two accesses to one byte, of which one writes, are undefined if the class of
/// the later one conflicts with that of the earlier. Each class is one bit.
struct AccessClasses {
  uint64_t own = 0, conflicts = 0;
};

/// What a watch asks of the accesses through some pointers.
struct Rules {
  /// Deeds. A byte that the call has written may be read in spite of Read, if
  /// `classes` records the write.
  uint64_t forbidden = 0;
  /// Those of them that only the target promises. An external function must be
  /// declared not to do these; of the others the source assumes it.
  uint64_t added = 0;
  AccessClasses classes;
};

class Watches {
public:
  /// The watch that lasts for the whole run has the first slot.
  static constexpr int64_t wholeRun = 0;
  /// Its classes. Those of TBAA follow.
  static constexpr uint64_t anyAccess = 1, invariantLoad = 2, invariantSpan = 4;
  static constexpr unsigned firstFreeClass = 3;

  /// Adds the hidden state and its functions to the program, the first time.
  static Watches &of(ModuleTranslator &module);
  /// Null until a promise has needed them.
  static Watches *find(ModuleTranslator &module);
  explicit Watches(ModuleTranslator &module);

  /// Gives the new watch's slot. `based` is for the pointers that carry its
  /// tag, which all point into `block` unless that is null. What is allocated
  /// after `firstBlock` belongs to the call, and `other` forbids nothing there.
  Scalar begin(Translator &t, const Rules &based, const Rules &other,
               Scalar block = {}, Scalar firstBlock = {});
  /// Ends this watch and the later ones, and takes their tags off `results`.
  void end(Translator &t, Scalar slot, Scalars &results);
  /// Makes the watch forget all accesses.
  void renew(Translator &t, Scalar slot);
  /// Whether a pointer with its tag is in `results`, or in memory that outlives
  /// the call.
  Scalar isCaptured(Translator &t, Scalar slot, llvm::ArrayRef<Scalar> results);

  /// `block`, as that of a pointer which is also based on the watch's argument.
  Scalar tag(Translator &t, Scalar block, Scalar slot);
  Scalar tagsOf(Translator &t, Scalar value);

  /// Untagged accesses have these classes too, until `restoreClasses` gets the
  /// result.
  Scalars addClasses(Translator &t, Scalar slot, AccessClasses classes);
  void restoreClasses(Translator &t, Scalar slot, llvm::ArrayRef<Scalar> saved);
  /// From now on, the whole run records its writes.
  void recordWrites();
  /// Sets or clears `invariantSpan` on some bytes.
  void setInvariant(Translator &t, core::Pointer first, Scalar size, bool isOn);

  /// An external function may do `deeds` through a pointer with these tags.
  void allowExternal(Translator &t, Scalar tags, uint64_t deeds);
  /// The world outside knows pointers with these tags. Gives those that it knew
  /// before, for `setLeaked`.
  Scalar leak(Translator &t, Scalar tags);
  void setLeaked(Translator &t, Scalar tags);

  /// The numbers of the core functions that the instrumented code calls.
  struct Functions {
    /// Stand-ins, whose calls become ops on tags.
    unsigned retag;  ///< (value, tags to keep, tags to add) -> value
    unsigned tagsOf; ///< (value) -> tags

    unsigned access;      ///< (block, offset, size, tags, deed)
    unsigned worldWrites; ///< (block, offset, size)
    unsigned loadTags;    ///< (block, offset, size) -> tags
    unsigned storeTags;   ///< (block, offset, size, tags)
    unsigned copyTags;    ///< The operands of Op::Copy.
    unsigned restart;     ///< (block), whose lifetime begins or ends.

    unsigned shadow, liveTags, allowExternal, setInvariant;
  } functions;
  bool isOwnFunction(unsigned index) const {
    return index >= functions.retag && index <= functions.setInvariant;
  }

  /// It starts with the number of running watches.
  int32_t stateBlock;
  /// Whether any watch needs to see accesses.
  bool seesAccesses = false;

  /// The `alias_scopes` and the `noalias_scopes` of an op, in one domain.
  using Scopes = std::pair<llvm::SmallVector<mlir::Attribute, 2>,
                           llvm::SmallVector<mlir::Attribute, 2>>;
  struct Domain {
    Scalar slot;
    /// One for each class.
    llvm::SmallVector<Scopes, 0> kinds;
  };
  /// Those of the function that is being translated.
  llvm::DenseMap<mlir::Attribute, Domain> domains;
  /// The module's TBAA tags, one for each class.
  llvm::SetVector<mlir::Attribute> typeTags;

private:
  ModuleTranslator &module;
};

} // namespace assay::promises

#endif // ASSAY_DIALECTS_LLVM_WATCHES_WATCHES_H
