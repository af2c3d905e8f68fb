// The figures of a campaign, summed over its runs: what all the forms of a
// report share.

#ifndef ASSAY_REPORTS_FORMATS_SUMMARY_H
#define ASSAY_REPORTS_FORMATS_SUMMARY_H

#include "reports/records/Results.h"

#include <set>

namespace assay {

struct PassTotals {
  Tally tally;
  /// The number of distinct findings that blame the pass.
  unsigned findings = 0;
};

struct Summary {
  explicit Summary(const Results &results);

  /// The totals in a line, with no character that needs escaping.
  std::string headline(const Results &results) const;

  Tally tally;
  /// The running time of all runs together.
  double seconds = 0;
  std::map<std::string, PassTotals> passes;
  /// The totals over time, with the runs laid end to end.
  std::vector<Sample> samples;
  /// On the same clock, when each finding was first met; ascending.
  std::vector<double> discoveries;
  /// The IDs of the findings that the latest run was the first to meet, and did
  /// not know of. Empty if that says nothing, as it holds for all.
  std::set<std::string> newFindings;
};

} // namespace assay

#endif // ASSAY_REPORTS_FORMATS_SUMMARY_H
