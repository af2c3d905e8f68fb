// Moves a run's books to its folder, and back when the run is started again.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_RUNKEEPER_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_RUNKEEPER_H

#include "fuzz-targets/campaign/Plan.h"

namespace assay {

class RunKeeper {
public:
  RunKeeper(Books &books, FindingStore &store) : books(books), store(store) {}

  /// Names the run, and takes over its totals if it can go on from them.
  void open(const Results &earlier);

  /// Tells `observer` of the findings that are new in the books.
  void announce(double seconds, const CampaignObserver &observer);

  /// The record goes first, and the findings' counts follow it. So after a kill
  /// they may lag behind the checkpoint, but never hold a case twice.
  llvm::Error save(const Plan &plan);

private:
  Books &books;
  FindingStore &store;
  size_t announced = 0;
  /// The counts that the store has, by the ID of a finding.
  std::map<std::string, uint64_t> savedCounts;
};

/// A hash that changes when this program, MLIR, a plugin, the user's tool or a
/// limit does, so that no run goes on from verdicts that no longer hold. For
/// a tool that is a script it is new each time.
std::string describeBuild(const Toolchain &toolchain);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_RUNKEEPER_H
