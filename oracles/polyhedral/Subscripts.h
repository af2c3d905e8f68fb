// Recovers subscripts from addresses. The address of an element is a polynomial
// in the sizes of its array, which isl cannot hold; its subscripts are affine.

#ifndef ASSAY_ORACLES_POLYHEDRAL_SUBSCRIPTS_H
#define ASSAY_ORACLES_POLYHEDRAL_SUBSCRIPTS_H

#include "oracles/polyhedral/Model.h"

namespace assay::poly {

struct Subscripts {
  /// All but the first are within their dimensions.
  std::vector<Aff> values;
  Caveats caveats;
};

/// The element of `array` at the byte `address`. Nothing if that is not the
/// start of an element, at some point of `domain`.
std::optional<Subscripts> subscriptsOf(Context &context, const Array &array,
                                       Term address, const Set &domain);

/// The sizes of a box of `count` elements: as many of the last of `sizes` as
/// divide it, and before them the rest.
llvm::SmallVector<Term, 4> boxOf(Context &context, Product count,
                                 llvm::ArrayRef<Term> sizes, const Set &domain);

/// The inner sizes of an array without a shape, from the address of its first
/// access. A stack that a loop nest fills gets the trip counts.
llvm::SmallVector<Term, 4> guessInnerSizes(Terms &terms, Term address,
                                           uint64_t cell);

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_SUBSCRIPTS_H
