// Gives a campaign coverage and the guided search, and takes its choices from
// libFuzzer or AFL++.
//
//   campaign --- job --- worker <== channel ==> engine
//            \----------------------------------/
//
// An engine hands each input to the worker of an ordinary job, and gets its
// novelty back. So a crash or a hang of a pass costs one fork, and the engine
// never notices; findings go the way of all others.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_CAMPAIGNGUIDE_H
#define ASSAY_FUZZ_TARGETS_ENGINES_CAMPAIGNGUIDE_H

#include "fuzz-targets/campaign/Campaign.h"
#include "fuzz-targets/coverage/Unreached.h"
#include "fuzz-targets/engines/Corpus.h"
#include "fuzz-targets/engines/EngineSlot.h"
#include "fuzz-targets/scheduling/Guide.h"

#include <deque>

namespace assay {

struct GuideOptions {
  /// The user's own, or "".
  std::string pipeline;
  /// Whether mutants of the guided search come among the cases.
  bool breeds = false;
  /// Without one, the seed makes the choices.
  std::optional<EngineFiles> engine;
  /// Files and folders of further inputs to start from.
  std::vector<std::string> imports;
  uint64_t seed = 0;
};

class CampaignGuide : Guide {
public:
  CampaignGuide(CaseStream stream, const Toolchain &toolchain,
                const CampaignOptions &campaign, GuideOptions options);

  /// Like runCampaign(). Call it once.
  llvm::Expected<Statistics> run(Judge &judge,
                                 const CampaignObserver &observer);

private:
  std::optional<BredCase> beginCase(uint64_t index, bool isRerun,
                                    Judge &judge) override;
  bool isRepeat() override;
  void endPasses(Runner &runner) override;
  void endCase(const CaseRecord &record, const Case &testCase,
               Judge &judge) override;
  std::vector<uint64_t> newCode() const override {
    return own->search ? own->search->newCode() : std::vector<uint64_t>();
  }
  bool steers() const override { return options.breeds || options.engine; }
  std::optional<CaseText> mutantText(uint64_t index) const override;
  llvm::StringRef engine() const override;
  unsigned pick(uint64_t index) override;
  Case generate(uint64_t index, mlir::MLIRContext &context) override;

  llvm::Error start(Judge &judge);
  llvm::Error stageInputs(Judge &judge);
  /// Replaces an engine that has ended, and fails if one keeps ending.
  llvm::Error restartEngines();
  EngineSlot &claimSlot();
  void endEnginesCase(const CaseRecord &record);
  void noteFailure();
  void takeInput(uint64_t index);
  std::optional<EngineInput> failedInput(uint64_t index) const;
  EngineInput inputOf(uint64_t index) const;

  struct Shared {
    std::atomic<uint64_t> corpusSize;
    /// By the low bits of their index, the latest.
    std::array<NumberedInput, 1 << 14> failures;
  };

  CaseStream stream;
  const CampaignOptions &campaign;
  GuideOptions options;
  BlockCoverage coverage;
  Roles roles;
  FunctionCoverage functions{coverage, roles};
  PatternCoverage patterns;
  Decoder decoder;
  Corpus corpus;
  SharedMemory<Shared> shared;
  std::unique_ptr<Workspace> workspace;
  std::deque<EngineSlot> slots;
  /// An engine runs these before any mutant comes.
  size_t numStartInputs = 0;

  /// These are a worker's.
  EngineSlot *own = nullptr;
  /// The case is an engine's next, and not a failure that is run again.
  bool isFresh = false;
  /// The last case that the search has been asked for.
  std::optional<uint64_t> searched;
  uint64_t digest = 0;
  unsigned repeatsInARow = 0;
  std::clock_t passesEnded = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_CAMPAIGNGUIDE_H
