// A concrete value of the core IR, with what is known about its meaning.

#ifndef ASSAY_ORACLES_IR_VALUE_H
#define ASSAY_ORACLES_IR_VALUE_H

#include "llvm/ADT/APInt.h"

namespace assay::core {

/// A result carries the marks of all the operands that it depends on, but for
/// RawAddress.
using Marks = uint8_t;
enum Mark : Marks {
  Poison = 1,
  /// It is a LocalAddress as Op::Address gave it, or a byte of one in memory.
  /// Whatever is computed from it loses this mark.
  RawAddress = 2,
  /// A float op was free to compute in another way.
  Loose = 4,
  /// Depends on an uninterpreted function.
  Opaque = 8,
  /// Derives from the address of a block.
  Provenance = 16,
  /// Derives from an address that the two programs need not share.
  LocalAddress = 32,
  /// Derives from unspecified bits for which poison may not stand. The
  /// interpreter has 64 for a mark of its own.
  Frozen = 128,
};

struct Value {
  Value() = default;
  explicit Value(llvm::APInt known, Marks marks = 0)
      : bits(std::move(known)), unspecified(bits.getBitWidth(), 0),
        marks(marks) {}

  bool isPoison() const { return marks & Poison; }

  llvm::APInt bits;
  /// The bits that could be anything. `bits` has one of their possible values.
  llvm::APInt unspecified;
  Marks marks = 0;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_VALUE_H
