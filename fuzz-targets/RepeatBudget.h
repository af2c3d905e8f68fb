// Keeps known findings from using up a campaign. Only a reduction shows that a
// failure is a repeat, and one costs as much as hundreds of cases.

#ifndef ASSAY_FUZZ_TARGETS_REPEATBUDGET_H
#define ASSAY_FUZZ_TARGETS_REPEATBUDGET_H

namespace assay {

/// The time for reducing failures of a way that already has a finding.
class RepeatBudget {
public:
  /// Whether such a reduction may start, after `elapsed` seconds of work.
  /// Unusual failures may overdraw what the others have used up.
  bool allows(bool isUnusual, double elapsed) const {
    constexpr double usualShare = 0.03, unusualShare = 0.07;
    return spent <= elapsed * (isUnusual ? unusualShare : usualShare);
  }

  /// A reduction that uncovers a finding is free, and pays for a few more.
  void record(double seconds, bool gaveNewFinding) {
    constexpr double reward = 3;
    spent += gaveNewFinding ? -reward * seconds : seconds;
  }

private:
  double spent = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_REPEATBUDGET_H
