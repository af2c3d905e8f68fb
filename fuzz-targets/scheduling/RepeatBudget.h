// Keeps known findings from using up a campaign. Only a reduction shows that a
// failure is a repeat, and one costs as much as hundreds of cases.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_REPEATBUDGET_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_REPEATBUDGET_H

#include <algorithm>

namespace assay {

/// The time for reducing failures of a way that already has a finding.
class RepeatBudget {
public:
  /// Whether such a reduction may start, after `elapsed` seconds of work.
  /// Unusual failures may overdraw what the others have used up.
  bool allows(bool isUnusual, double elapsed) const {
    constexpr double usualShare = 0.03, unusualShare = 0.06;
    return spent <= elapsed * (isUnusual ? unusualShare : usualShare);
  }

  /// A reduction that uncovers a finding is free, and pays for two more of the
  /// usual length.
  void record(double seconds, bool gaveNewFinding) {
    total += seconds;
    ++count;
    spent += gaveNewFinding ? -2 * std::min(seconds, total / count) : seconds;
  }

private:
  double spent = 0, total = 0;
  unsigned count = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_REPEATBUDGET_H
