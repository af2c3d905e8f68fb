// The inputs that a source and its target share, and one choice of values for
// them.

#ifndef ASSAY_ORACLES_IR_INPUT_H
#define ASSAY_ORACLES_IR_INPUT_H

#include "oracles/ir/Instruction.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <string>
#include <vector>

namespace assay::core {

/// An endless row of elements of one type, none of them poison or unspecified.
struct InputSlot {
  enum Kind : uint8_t {
    /// Element 0 is a scalar argument, or a part of one.
    Scalar,
    /// The contents of a buffer, or the successive results of an external call.
    Elements,
    /// Element 0 is an i64 that is not negative: a dynamic size.
    Size,
    /// Element 0 is a small i64 that is not negative, and varies a buffer's
    /// offset, strides or aliasing. Zero is the plainest layout.
    Layout,
    /// Makes the caller or an external function less plain. Its elements are
    /// zero unless they are listed, and zero is the plainest.
    Quirk,
    /// The same, but the solver takes one value at a time.
    FixedQuirk,
  };
  Kind kind = Scalar;
  unsigned width = 64;
  Format format = Format::Integer;
  /// Every element is below this, as an unsigned number.
  std::optional<llvm::APInt> limit;
  std::string name;
  /// Its elements are of type `index`.
  bool isIndex = false;
  /// It only says where to look, so a witness need not show it.
  bool isProbe = false;
  /// Of a Scalar: which part of its argument it is.
  unsigned part = 0;

  bool isQuirk() const { return kind >= Quirk; }
};

/// An index of more bits than this, with its sign, excuses an overflow in the
/// target.
constexpr unsigned modestIndexBits = 32;

/// How the elements are drawn that an Input does not list.
enum class Filling : uint8_t {
  Distinct, ///< Small integers, mostly different from each other.
  Small,    ///< Integers near zero, of either sign.
  Indices,  ///< 0, 1 and 2, which are likely to be in bounds.
  Boundary, ///< Extreme and special values, among ordinary ones.
  Random,   ///< Any bits; for floats, fractions of moderate size.
  Zero,
};

struct Input {
  /// The first elements of each slot. Slots may be missing at the end.
  std::vector<llvm::SmallVector<llvm::APInt, 1>> listed;
  Filling filling = Filling::Zero;
  uint64_t seed = 0;

  /// Element `index` of `slot`, which has the number `slotIndex`.
  llvm::APInt element(const InputSlot &slot, unsigned slotIndex,
                      uint64_t index) const;

  /// Lists `value` as element 0.
  void set(unsigned slotIndex, llvm::APInt value);
};

/// `value` as an element of `slot`.
llvm::APInt wholeNumber(const InputSlot &slot, int64_t value);

/// The values at the edges of the type of `slot`, and their neighbours.
llvm::SmallVector<llvm::APInt> boundaryValues(const InputSlot &slot);

/// One element for `slot` in the manner of `filling`, given 64 random bits.
llvm::APInt drawElement(const InputSlot &slot, Filling filling,
                        uint64_t random);

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_INPUT_H
