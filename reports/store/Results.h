// What the folders of one or more campaigns hold, united.

#ifndef ASSAY_REPORTS_STORE_RESULTS_H
#define ASSAY_REPORTS_STORE_RESULTS_H

#include "reports/records/Finding.h"
#include "reports/records/RunRecord.h"

#include "llvm/Support/Error.h"

namespace assay {

struct Results {
  /// By ID.
  std::map<std::string, Finding> findings;
  std::map<std::string, RunRecord> runs;
  /// For each entry that was skipped: its path, and what is wrong with it.
  std::vector<std::string> damaged;

  /// Adds a campaign's folder, its `findings` folder, or one finding's folder.
  /// Of two findings of one ID the plainer stays, else the smaller, with the
  /// hits of both. The outcome does not depend on the order, and adding twice
  /// changes nothing.
  llvm::Error read(llvm::StringRef path);

  /// The findings: those with plain witnesses first, then the most frequent.
  std::vector<const Finding *> byCount() const;
  /// The runs, the earliest first.
  std::vector<const RunRecord *> runsInOrder() const;
};

} // namespace assay

#endif // ASSAY_REPORTS_STORE_RESULTS_H
