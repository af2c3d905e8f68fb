// The sizes and integer arguments that a proof leaves open, as isl's
// parameters, and which of their values it has to cover.

#ifndef ASSAY_ORACLES_POLYHEDRAL_INPUTS_H
#define ASSAY_ORACLES_POLYHEDRAL_INPUTS_H

#include "oracles/ir/Input.h"
#include "oracles/polyhedral/Isl.h"

#include "llvm/ADT/ArrayRef.h"

#include <map>

namespace assay::poly {

/// No address space holds a dimension of 2^48 elements.
constexpr unsigned sizeBits = 48;

/// A set of quirks of one bit, such as "argument 0 is poison". They would
/// double the pieces of every set, so they are no parameters.
using Flags = uint64_t;

class Inputs {
public:
  /// `parameters` are numbers of `slots`.
  Inputs(isl_ctx *isl, llvm::ArrayRef<core::InputSlot> slots,
         llvm::ArrayRef<unsigned> parameters);

  Set everywhere(unsigned depth = 0) const { return deepen(universe, depth); }
  Val number(const llvm::APInt &value) const;
  Aff constant(const llvm::APInt &value) const;
  Aff constant(int64_t value) const { return constant(llvm::APInt(64, value)); }
  Aff index(unsigned depth) const;
  /// Null unless the slot is a parameter. The value is signed.
  Aff parameter(unsigned slot) const;
  /// Zero unless the slot is a flag.
  Flags flagOf(unsigned slot) const;

  /// `points`, less some that are plainly excluded.
  Set narrow(const Set &points) const {
    return isl_set_intersect_params(points, hull);
  }
  /// The inputs that have one of `points` say nothing; or those of them that
  /// set one of `flags`.
  void exclude(const Set &points);
  void exclude(const Set &points, Flags flags);
  /// Whether an input that says something has one of `points`.
  bool allow(const Set &points) const { return !isEmpty(remaining(points)); }
  bool allow(const Set &points, Flags flags) const;
  /// Where no index is so large that it excuses an overflow.
  Set modest() const {
    return within(core::modestIndexBits - 1, /*onlyIndices=*/true);
  }

  /// Throws, and notes the smallest such input, if allow(points).
  void forbid(const Set &points, const std::string &reason);
  /// An input on which the proof has failed, with all that has to be said.
  std::optional<core::Input> suspect;

  llvm::ArrayRef<core::InputSlot> slots;

private:
  Set remaining(const Set &points) const;
  Set within(unsigned bits, bool onlyIndices = false) const;
  core::Input smallest(const Set &points) const;

  isl_ctx *isl;
  llvm::ArrayRef<unsigned> parameters;
  Set universe;
  /// Sets of parameters. The first is convex, and keeps other sets simple; the
  /// bounds of the types and the other exclusions wait for a question.
  Set hull, bounds;
  std::vector<Set> excluded;
  std::map<Flags, Set> excludedWithFlag;
  std::map<unsigned, Flags> flags;
};

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_INPUTS_H
