// What the folders of one or more campaigns hold, united.

#ifndef ASSAY_REPORTS_RECORDS_RESULTS_H
#define ASSAY_REPORTS_RECORDS_RESULTS_H

#include "reports/records/Finding.h"
#include "reports/records/RunRecord.h"

namespace assay {

struct Results {
  /// By ID.
  std::map<std::string, Finding> findings;
  std::map<std::string, RunRecord> runs;
  /// For each entry that was skipped: its path, and what is wrong with it.
  std::vector<std::string> damaged;

  /// Of two findings of one ID the better report stays, else the smaller, with
  /// the hits of both. The outcome does not depend on the order, and adding
  /// twice changes nothing.
  void add(Finding finding);
  void add(const RunRecord &run);

  /// The findings: by reportRank(), then the most frequent.
  std::vector<const Finding *> ranked() const;
  /// The runs, the earliest first.
  std::vector<const RunRecord *> runsInOrder() const;
};

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_RESULTS_H
