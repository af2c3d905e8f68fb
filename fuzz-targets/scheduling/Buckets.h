// Guesses which finding a failure repeats, without reducing it. A bucket holds
// the failures that look alike before a reduction; see Failure::bucket().

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_BUCKETS_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_BUCKETS_H

#include "fuzz-targets/scheduling/Traits.h"
#include "reports/records/RunRecord.h"

namespace assay {

/// For each bucket, the findings that reductions have led to, and the
/// traits that all their cases had in common.
class Buckets {
public:
  struct Guess {
    /// Empty if no failure of this bucket has been traced to a finding.
    std::string id;
    /// The failure has every trait that this finding seems to need.
    bool fits = false;
  };

  Guess guess(const std::string &bucket, const Traits &traits) const;
  bool knows(const std::string &bucket) const {
    return findings.contains(bucket);
  }

  void learn(const std::string &bucket, const std::string &id,
             const Traits &traits);

  /// As a run record stores it, and back.
  std::vector<BucketEntry> entries() const;
  void learn(const BucketEntry &entry);

private:
  std::map<std::string, std::map<std::string, Traits>> findings;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_BUCKETS_H
