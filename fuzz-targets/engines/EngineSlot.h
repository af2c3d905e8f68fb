// Where one job of a campaign meets its engine, its search and its breakpoints.
// It is made before the jobs are forked, and outlives the deaths of their
// workers.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_ENGINESLOT_H
#define ASSAY_FUZZ_TARGETS_ENGINES_ENGINESLOT_H

#include "fuzz-targets/coverage/Probe.h"
#include "fuzz-targets/engines/Channel.h"
#include "fuzz-targets/engines/EngineProcess.h"
#include "fuzz-targets/search/Search.h"
#include "isolation/Watch.h"

namespace assay {

struct NumberedInput {
  /// No case has the first value.
  uint64_t index = UINT64_MAX;
  EngineInput input;
};

struct EngineSlot {
  /// `channel` is null if there is no memory for it.
  EngineSlot(BlockCoverage &coverage, bool hasEngine)
      : channel(Channel::map(file.descriptor())),
        probe(coverage, hasEngine && channel ? &channel->novelty : nullptr) {}

  struct Shared {
    /// The job whose worker uses it.
    std::atomic<pid_t> owner;
    NumberedInput current;
    /// The current case has not ended. In a new worker, it killed the last.
    std::atomic<bool> isUnderWay;
    /// The engine was replaced, and must be told everything again.
    std::atomic<bool> mustForget;
    /// Grows with each input that is taken.
    std::atomic<uint64_t> inputs;
    /// By their own low bits, the digests of recent cases.
    std::array<uint64_t, 1 << 16> digests;
  };

  MemoryFile file;
  Channel::Handle channel;
  Probe probe;
  std::optional<GuidedSearch> search;
  SharedMemory<Shared> shared;

  /// These are the campaign's own.
  std::optional<EngineProcess> engine;
  unsigned starts = 0, fruitlessStarts = 0;
  uint64_t inputsAtStart = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_ENGINESLOT_H
