// Shares the time of a campaign among its generators. Each gets its target's
// share, scaled by how often its programs are changed and judged, by how little
// of its time goes to failures, and by how lately it has shown something new.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_STEERING_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_STEERING_H

#include "fuzz-targets/scheduling/Task.h"
#include "generators/builder/Generator.h"

namespace assay {

class Steering {
public:
  explicit Steering(llvm::ArrayRef<const Generator *> generators,
                    bool solverSeesAll = false);

  void learn(const CaseRecord &record);

  /// A case of `generator` has given a new finding.
  void reward(unsigned generator);

  /// For CaseStream::pick(). No generator is ever shut out.
  std::vector<unsigned> weights() const;

  /// Whether the passes have failed, after far longer than they usually run.
  bool isSlowFailure(const CaseRecord &record) const;

  /// For each generator, the seconds after which its passes are given up on.
  /// That is never, until its slow failures have had their part of the time.
  std::vector<float> patience() const;

  /// Whether the solver has had less than its part of the time.
  bool solverHasTime() const;

private:
  struct Account {
    double share = 0;
    double cases = 0, judged = 0, seconds = 0;
    /// The part of `seconds` that went to crashes, hangs and broken limits.
    double lostSeconds = 0;
    /// Its time since it showed something new.
    double idleSeconds = 0;
    Traits changes;
    /// The time of its slow failures, and a running mean for its usual cases.
    double slowSeconds = 0, usualSeconds = 0;
    unsigned usualCases = 0;

    double slowFrom() const { return std::max(0.1, 20 * usualSeconds); }
  };
  std::vector<Account> accounts;
  bool solverSeesAll;
  double totalSeconds = 0, solverSeconds = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_STEERING_H
