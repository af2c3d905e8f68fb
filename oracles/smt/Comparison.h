// The conditions under which the run of a target does not refine that of its
// source.

#ifndef ASSAY_ORACLES_SMT_COMPARISON_H
#define ASSAY_ORACLES_SMT_COMPARISON_H

#include "oracles/smt/Run.h"
#include "oracles/smt/Sides.h"

namespace assay::smt {

struct Comparison {
  /// The source ends, is defined, and stays within the bounds.
  Term premise;
  /// Given the premise: the target does not get to its end.
  Term targetStops;
  /// Given the premise: the target uses or shows poison.
  Term poison;
  /// Given the premise: the target shows something else, or has other undefined
  /// behaviour.
  Term wrong;
  /// Given the premise: the target goes beyond a bound.
  Term targetIsCut;

  Sides sides;
  /// The source may show poison or unspecified bits.
  bool leavesUncompared = false;
  /// It may show unspecified bits.
  bool showsUnspecified = false;
  bool usesAddresses = false;
  /// The target may overflow on a huge index, which `wrong` leaves out.
  bool excusesOverflow = false;
  /// Why the traces could not be compared, if they could not.
  const char *failure = nullptr;
};

Comparison compareRuns(Symbols &symbols, Budget &budget, const Run &source,
                       const Run &target);

/// The run ends, and nothing stops it.
Term completes(Terms &terms, const Run &run);

/// The first thing that stops the run is a bound.
Term isCut(Terms &terms, const Run &run);

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_COMPARISON_H
