// The predicate "it still fails in the same way", decided by the oracles.

#ifndef ASSAY_REDUCER_SEARCH_FAILSALIKE_H
#define ASSAY_REDUCER_SEARCH_FAILSALIKE_H

#include "reducer/search/Failure.h"
#include "reducer/search/Search.h"

namespace assay {

/// A miscompilation always comes with an input on which the source is defined.
/// For the other findings, a source that was defined must stay so.
class FailsAlike : public Predicate {
public:
  /// `start` must be normalized. If it `mayHurry`, a candidate may hold that
  /// does not fail, until confirm() has been asked.
  FailsAlike(Sandbox &sandbox, Failure start, bool mayHurry = false);

  /// The last candidate that held, or else the start.
  const Failure &failure() const { return latest; }
  const Candidate &start() const { return first; }

  std::optional<size_t>
  firstThatHolds(llvm::MutableArrayRef<Candidate> candidates) override;
  unsigned batchSize() const override;

  /// Whether failure() is real.
  bool confirm();

  /// Looks for an input of smaller numbers on which failure() fails.
  void simplifyWitness();

  /// If set, a candidate that fails must also pass this test.
  std::function<bool(const Failure &)> keepsCause;

  /// Cases that were valid and did not fail: the first few that the passes
  /// changed, and those that are one edit away from failure().
  std::vector<CaseText> farMisses, nearMisses;

private:
  bool shows(const Candidate &candidate, const RefinementOptions &tried,
             Patience allowed = Patience::Full);
  Patience leastPatienceFor(const Candidate &candidate);
  void calibrate(const Candidate &candidate);
  std::optional<Failure> test(const Candidate &candidate);
  std::optional<Failure> failureIn(const Candidate &candidate,
                                   const CaseReport &report);
  void takeWitness(Candidate &candidate) const;

  Sandbox &sandbox;
  Failure latest;
  unsigned latestOps = 0;
  bool mustKeepOutcome = false;
  Candidate first;
  /// The cheapest options that showed the failure, and at how many ops.
  RefinementOptions options;
  Patience patience = Patience::Full;
  bool mayHurry, hasHurried = false;
  unsigned calibratedOps = 0;
  /// Those options show it only on the input that is handed to them.
  bool needsWitness = false;
  bool mustStayDefined = false, endsSoon = false;
};

/// `options`, set to try first the input on which `failure` fails.
RefinementOptions withWitness(RefinementOptions options,
                              const Failure &failure);

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_FAILSALIKE_H
