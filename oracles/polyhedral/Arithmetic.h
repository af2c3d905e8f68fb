// Reads integer terms as piecewise affine functions of the indices and inputs.
//
// Those compute in the integers, so each comes with the points at which a term
// may have wrapped, and with the flags that make it poison.

#ifndef ASSAY_ORACLES_POLYHEDRAL_ARITHMETIC_H
#define ASSAY_ORACLES_POLYHEDRAL_ARITHMETIC_H

#include "oracles/polyhedral/Inputs.h"
#include "oracles/polyhedral/Terms.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DynamicAPInt.h"

namespace assay::poly {

struct Caveats {
  /// Where the function says nothing of the term. Null for nowhere.
  Set unfaithful;
  /// The flags with which it can be poison, and those with which it is.
  Flags mayPoison = 0, mustPoison = 0;
  /// More flags with which it can be poison, but only in the arm of a choice,
  /// and where that is taken.
  Flags armPoison = 0;
  Set arms;

  void add(const Caveats &other);
  /// Whether one of `flags` can make it poison at one of `points`.
  bool allowPoison(const Inputs &inputs, const Set &points,
                   Flags flags = ~Flags{0}) const {
    return inputs.allow(points, mayPoison & flags) ||
           (armPoison & flags &&
            inputs.allow(points & arms, armPoison & flags));
  }
};

/// It equals its term modulo 2 to the width.
struct Number : Caveats {
  Aff value;
  /// They save most questions to isl.
  llvm::DynamicAPInt least, most;
};

struct Truth : Caveats {
  Set where;
};

/// Each function gives nothing for a term that is not affine.
class Arithmetic {
public:
  Arithmetic(Terms &terms, const Inputs &inputs)
      : terms(terms), inputs(inputs) {}

  std::optional<Number> numberOf(Term term);
  /// The very value, read as a signed or as an unsigned number.
  std::optional<Number> signedOf(Term term);
  std::optional<Number> unsignedOf(Term term);
  std::optional<Truth> truthOf(Term term);

  /// `index` is a loop's, and never outside these bounds.
  void define(Term index, const llvm::DynamicAPInt &least,
              const llvm::DynamicAPInt &most);

  /// Whether two terms have the same bits at all `points`.
  bool areEqual(Term a, Term b, const Set &points);
  /// The one value that `term` has at all `points`, if any.
  std::optional<int64_t> constantOn(Term term, const Set &points);

private:
  std::optional<Number> computeNumber(Term term);
  std::optional<Number> linear(Term term);
  std::optional<Number> quotient(Term term);
  std::optional<Number> extreme(Term term);
  std::optional<Number> choice(Term term);
  std::optional<Truth> computeTruth(Term term);
  std::optional<Truth> comparison(Term term);
  std::optional<Truth> overflow(Term term);
  std::optional<Caveats> poisonOf(Term condition);
  Number numberFrom(const llvm::APInt &value) const;
  Set outside(const Number &number, unsigned width) const;

  Terms &terms;
  const Inputs &inputs;
  llvm::DenseMap<Term, std::optional<Number>> numbers;
  llvm::DenseMap<Term, std::optional<Truth>> truths;
};

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_ARITHMETIC_H
