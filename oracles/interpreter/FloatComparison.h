// Whether an element of a target's trace is one that the source allows, given
// NaNs, and the enclosures of what the source may compute in several ways.

#ifndef ASSAY_ORACLES_INTERPRETER_FLOATCOMPARISON_H
#define ASSAY_ORACLES_INTERPRETER_FLOATCOMPARISON_H

#include "oracles/interpreter/Trace.h"

namespace assay::core {

/// From best to worst.
enum class Fit {
  Allowed,
  /// The source has no enclosure for it, or one too wide to say anything.
  Unknown,
  Wrong,
};

/// Compares the elements of two entries that have the same form.
class ElementComparer {
public:
  ElementComparer(const Observed &source, const Trace::Entry &expected,
                  const Observed &target, const Trace::Entry &actual)
      : source(source), target(target), expected(expected), actual(actual) {}

  /// `own` and `theirs` are the elements at `index`.
  Fit fitOf(uint64_t index, const Value &own, const Value &theirs);
  /// The numbers that the source may give, where it knows them to vary.
  std::optional<Interval> enclosureAt(uint64_t index) const;

private:
  Fit fitOfBits(const Value &own, const Value &theirs) const;
  Fit fitOfByte(uint64_t offset);
  bool isNarrow(const Enclosure &enclosure);

  const Observed &source, &target;
  const Trace::Entry &expected, &actual;
  /// The greatest finite magnitude in `expected`, once it is needed.
  std::optional<double> scale;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_INTERPRETER_FLOATCOMPARISON_H
