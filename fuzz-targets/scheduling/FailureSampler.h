// Decides which look-alikes of findings a counted campaign reduces, so that
// every job and every shard decides alike.
//
// All shards run the first cases of the campaign, whoever they belong to, and
// count how often each kind of failure comes up. So each can tell about how
// many failures of its kind came before any case, and a hash of the case's
// number does the rest. A kind that those cases lack is always reduced.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_FAILURESAMPLER_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_FAILURESAMPLER_H

#include "oracles/ir/Random.h"
#include "reports/records/RunRecord.h"

#include <algorithm>

namespace assay {

struct FailureSampler {
  static uint64_t sizeFor(size_t generators) {
    return std::clamp<uint64_t>(64 * generators, 512, 8192);
  }

  /// It counts the cases below this number.
  uint64_t size = 0;
  std::map<std::string, BucketCount> entries;

  /// Call this for the failures in the order of their cases.
  void note(const std::string &kind, uint64_t index) {
    if (index < size)
      ++entries.try_emplace(kind, BucketCount{0, index}).first->second.count;
  }

  /// Whether to reduce a failure that is not yet noted. The first `quota` of a
  /// kind are, and then about as many each time that their number triples.
  bool selects(const std::string &kind, uint64_t index, unsigned quota) const {
    auto entry = entries.find(kind);
    if (entry == entries.end())
      return true;
    uint64_t before = entry->second.count;
    if (index >= size)
      before = before * (index / size) + before * (index % size) / size;
    return core::mixSeeds(1, index) % (before + 1) < quota;
  }
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_FAILURESAMPLER_H
