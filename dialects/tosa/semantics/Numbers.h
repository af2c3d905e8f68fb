// TOSA's arithmetic on single elements: what it requires of them, and how
// accurate it must be.

#ifndef ASSAY_DIALECTS_TOSA_SEMANTICS_NUMBERS_H
#define ASSAY_DIALECTS_TOSA_SEMANTICS_NUMBERS_H

#include "dialects/math/FloatMath.h"

namespace assay {

/// `value`, unless a REQUIRE of the specification is `broken`. That is
/// undefined, but it gives poison in a target, since passes may speculate.
Scalar unlessBroken(Translator &t, Scalar broken, const char *rule,
                    Scalar value);

/// The elements of one type. Integers are signed unless their type says not.
struct TosaNumbers {
  TosaNumbers(Translator &t, mlir::Type type);

  bool isFloat() const { return math.format != core::Format::Integer; }
  /// The bits of a float's significand.
  int precision() const {
    return static_cast<int>(
        llvm::APFloat::semanticsPrecision(core::semanticsOf(math.format)));
  }
  Scalar constant(int64_t number) const;
  /// The limits of the type, which for floats are the infinities.
  Scalar least() const;
  Scalar greatest() const;
  /// The element of `tensor`, which must be a zero point of this type.
  Scalar zeroPoint(mlir::Value tensor) const;

  /// A sum or a difference of integers must not overflow. A product wraps.
  Scalar add(Scalar a, Scalar b) const;
  Scalar subtract(Scalar a, Scalar b) const;
  Scalar multiply(Scalar a, Scalar b) const;
  /// Whether the core::Ordering of a and b is among `orderings`.
  Scalar compare(unsigned orderings, Scalar a, Scalar b) const;
  Scalar isNaN(Scalar a) const { return compare(core::Unordered, a, a); }
  Scalar isFinite(Scalar a) const;
  /// Under the `nan_mode` of the op being translated. A zero has either sign.
  Scalar max(Scalar a, Scalar b) const;
  Scalar min(Scalar a, Scalar b) const;

  /// The nearest number to `a`, whose type is `from`. An integer wraps.
  Scalar convert(Scalar a, const TosaNumbers &from) const;
  /// The nearest number to the signed integer `a`, which is wider.
  Scalar saturate(Scalar a) const;

  /// `value`, give or take `units` in the last place of `scale`. An infinite
  /// `scale` allows anything.
  Scalar within(Scalar value, Scalar units, Scalar scale) const;
  /// The same for a function, whose infinities and NaNs are exact.
  Scalar withinUnits(Scalar value, Scalar units) const;
  Scalar magnitude(Scalar a) const { return math.apply(core::Op::FAbs, a); }

  Translator &t;
  FloatMath math;
  unsigned width;
  bool isUnsigned;
};

/// A sum in an accumulator's type, and the error that TOSA allows a dot
/// product.
class TosaSum {
public:
  explicit TosaSum(const TosaNumbers &numbers);

  /// The error grows with `bound`, which is the magnitude of `term` if null.
  void add(Scalar term, Scalar bound = {});
  /// The sum as a result of type `out`, divided by `divisor` if there is one.
  Scalar finish(const TosaNumbers &out, Scalar divisor = {}) const;

  Scalar total, count;

private:
  const TosaNumbers &numbers;
  /// Null where no error is allowed.
  Scalar bounds;
};

/// Whether the `nan_mode` of `op` is IGNORE.
bool ignoresNaN(mlir::Operation *op);

/// `value * multiplier`, shifted right and rounded, as an i64 that fits 32
/// bits.
struct TosaScaling {
  Scalar apply(Translator &t, Scalar value, Scalar nudge = {}) const;

  Scalar multiplier, shift;
  bool roundsTwice = false;
  /// The rule of 32-bit multipliers, that the value lies below 2^(shift - 1).
  bool limitsValue = true;
  /// It may stand for `tosa.mul`, whose factors have any sign, and whose shift
  /// is from 1 to 63.
  bool mayBeProduct = false;
};

} // namespace assay

#endif // ASSAY_DIALECTS_TOSA_SEMANTICS_NUMBERS_H
