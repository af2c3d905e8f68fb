// What a failure shows, before any reduction, if it has the cause of a finding.

#ifndef ASSAY_REPORTS_RECORDS_FOOTPRINT_H
#define ASSAY_REPORTS_RECORDS_FOOTPRINT_H

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// It holds for one build of the passes.
struct Footprint {
  /// The ID of the finding, and the function at fault.
  std::string id, function;
  /// Failure::symptom(), or its start.
  std::string symptom;
  /// The CodeAddresses that such a failure reaches, ascending.
  std::vector<uint64_t> blocks;
  /// Cases that pass hardly ever show it, so it tells the cause. Otherwise a
  /// failure that shows it only resembles the finding.
  bool isDecisive = false;
  /// The reportRank() of the failure that it was taken from.
  uint64_t rank = 0;
  /// The branch of the pass at which its failures part from right runs, or
  /// zero.
  uint64_t branch = 0;

  bool isShownBy(const std::string &failure,
                 const std::vector<uint64_t> &reached) const {
    return failure.starts_with(symptom) &&
           std::ranges::includes(reached, blocks);
  }
};

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_FOOTPRINT_H
