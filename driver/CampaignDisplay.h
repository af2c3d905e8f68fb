// What `fuzz` shows: a live status line, each new finding, and the summary.

#ifndef ASSAY_DRIVER_CAMPAIGNDISPLAY_H
#define ASSAY_DRIVER_CAMPAIGNDISPLAY_H

#include "driver/StatusLine.h"
#include "fuzz-targets/campaign/Campaign.h"

namespace assay {

class CampaignDisplay {
public:
  /// With `json`, all text goes to standard error.
  CampaignDisplay(const Toolchain &toolchain, std::string folder, bool json);
  ~CampaignDisplay() { clearStatus(); }

  llvm::raw_ostream &text() const { return json ? llvm::errs() : llvm::outs(); }

  void showProgress(const Statistics &state);
  void showFinding(const Finding &finding, llvm::StringRef path);
  void showSummary(const Statistics &state, const SeedCorpus *seeds,
                   bool isComplete, uint64_t casesLeft);

private:
  void clearStatus();

  const Toolchain &toolchain;
  std::string folder;
  unsigned findingsShown = 0;
  bool json;
  StatusLine status;
  double lastShown = 0;
};

} // namespace assay

#endif // ASSAY_DRIVER_CAMPAIGNDISPLAY_H
