// A campaign: hands numbered cases out to parallel jobs, chooses which of their
// failures they reduce, and stores its statistics.
//
//   campaign --- FuzzJob --- worker in the case loop
//            |           \-- worker that confirms and reduces
//            \-- FuzzJob ...

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_CAMPAIGN_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_CAMPAIGN_H

#include "fuzz-targets/scheduling/Scheduler.h"

namespace assay {

struct CampaignObserver {
  /// Called many times a second.
  std::function<void(const Statistics &)> onProgress;
  /// Called the first time that this run meets a finding.
  std::function<void(const Finding &, llvm::StringRef folder)> onFinding;
  /// May add to the record of the run, before each time that it is stored.
  std::function<void(RunRecord &, bool isLast)> onSave;
};

/// Ctrl-C and SIGTERM end it like its limits do.
llvm::Expected<Statistics> runCampaign(const CaseStream &stream, Judge &judge,
                                       const CampaignOptions &options,
                                       const CampaignObserver &observer);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_CAMPAIGN_H
