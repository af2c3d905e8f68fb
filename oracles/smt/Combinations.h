// Lists the values of the slots that are not left symbolic: sizes, layouts, and
// scalars that decide sizes.

#ifndef ASSAY_ORACLES_SMT_COMBINATIONS_H
#define ASSAY_ORACLES_SMT_COMBINATIONS_H

#include "oracles/smt/Executor.h"

namespace assay::smt {

/// Sizes go up to `size` above the least that the source accepts, scalars from
/// -1 to `size`, and layout choices from 0 to `layout`.
struct Box {
  int64_t size, layout;
};

class Combinations {
public:
  /// `fixedSlots` is in order.
  Combinations(Terms &terms, const core::Program &source,
               llvm::ArrayRef<unsigned> fixedSlots);

  bool has(core::InputSlot::Kind kind) const;

  /// Those in `box`, larger values first, without some that say nothing.
  /// Nothing if there are more than `limit`, unless it may omit the rest.
  std::optional<std::vector<Assignment>> within(Box box, size_t limit,
                                                bool mayOmit = false);
  /// The combination of `input`, unless a value is too wide.
  std::optional<Assignment> of(const core::Input &input) const;

  std::string describe(Box box) const;
  std::string describe(const Assignment &assignment) const;

private:
  struct Dimension {
    unsigned slot;
    int64_t least = 0;
    /// The requirements in which this is the last slot.
    std::vector<Term> requirements;
  };

  void raiseToMeet(Dimension &dimension, Term requirement);
  std::pair<int64_t, int64_t> rangeOf(const Dimension &dimension,
                                      Box box) const;

  Terms &terms;
  std::vector<Dimension> dimensions;
};

/// `input`, with the values of `assignment`.
core::Input withValues(core::Input input, const Assignment &assignment,
                       llvm::ArrayRef<core::InputSlot> slots);

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_COMBINATIONS_H
