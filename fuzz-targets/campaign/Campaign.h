// A campaign: hands numbered cases out to parallel jobs, chooses which of their
// failures they reduce, and keeps the books.
//
//   campaign --- FuzzJob --- worker in the case loop
//            |           \-- worker that confirms and reduces
//            \-- FuzzJob ...

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_CAMPAIGN_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_CAMPAIGN_H

#include "fuzz-targets/campaign/CampaignState.h"

namespace assay {

enum class SolverUse { Off, Sample, All };

struct CampaignOptions {
  std::string folder;
  /// All that decides the cases and their verdicts, as a command line.
  std::string description;
  /// From describeBuild().
  std::string build;
  /// With neither limit, it runs until it is interrupted.
  std::optional<double> seconds;
  std::optional<uint64_t> cases;
  /// It takes the cases whose number leaves the remainder `shard`.
  std::optional<uint64_t> shard;
  uint64_t shards = 1;
  unsigned jobs = 1;
  SolverUse solver = SolverUse::Sample;
  /// An engine makes the choices, from the coverage of earlier cases.
  bool isGuided = false;

  /// Whether every case is known beforehand, so that nothing may steer.
  bool isRepeatable() const { return (cases || shard) && !isGuided; }
};

struct CampaignObserver {
  /// Called many times a second.
  std::function<void(const CampaignState &)> onProgress;
  /// Called the first time that this run meets a finding.
  std::function<void(const Sighting &, llvm::StringRef folder)> onFinding;
  /// May add to the record of the run, before each time that it is stored.
  std::function<void(RunRecord &)> onSave;
};

/// Ctrl-C and SIGTERM end it like its limits do.
llvm::Expected<CampaignState> runCampaign(const CaseStream &stream,
                                          Judge &judge,
                                          const CampaignOptions &options,
                                          const CampaignObserver &observer);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_CAMPAIGN_H
