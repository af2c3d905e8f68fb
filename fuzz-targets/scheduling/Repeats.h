// Guesses which finding a failure repeats, without reducing it.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_REPEATS_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_REPEATS_H

#include "fuzz-targets/scheduling/Traits.h"
#include "reports/records/RunRecord.h"

namespace assay {

/// For each way of failing, the findings that reductions have led to, and the
/// traits that all their cases had in common.
class Repeats {
public:
  struct Guess {
    /// Empty if no failure of this way has been traced to a finding.
    std::string id;
    /// The failure has every trait that this finding seems to need.
    bool fits = false;
  };

  Guess guess(const std::string &way, const Traits &traits) const;
  bool knows(const std::string &way) const { return byWay.contains(way); }

  void learn(const std::string &way, const std::string &id,
             const Traits &traits);

  /// As a run record stores it, and back.
  std::vector<Lesson> lessons() const;
  void learn(const Lesson &lesson);

private:
  std::map<std::string, std::map<std::string, Traits>> byWay;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_REPEATS_H
