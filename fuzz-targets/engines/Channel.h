// Carries inputs from an engine's process to a campaign's worker, and their
// novelty back. Either side may be killed and replaced at any moment.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_CHANNEL_H
#define ASSAY_FUZZ_TARGETS_ENGINES_CHANNEL_H

#include "fuzz-targets/coverage/Novelty.h"
#include "fuzz-targets/engines/Mutation.h"

#include <atomic>
#include <memory>

namespace assay {

/// The variable that tells an engine's process the descriptor of its channel.
constexpr const char *channelVariable = "MLIR_ASSAY_CHANNEL";

class Channel {
public:
  struct Unmap {
    void operator()(Channel *channel) const;
  };
  using Handle = std::unique_ptr<Channel, Unmap>;

  /// The channel that lies in `file`, which is made one if it is empty. Null on
  /// failure.
  static Handle map(int file);

  /// The engine's side: waits until the worker has run `given` and wants more.
  void ask(const EngineInput &given);

  /// The worker's side: answers the last input with `novelty`, and waits for
  /// the next.
  EngineInput next();

  /// Of the input that was taken last.
  Novelty novelty;

private:
  /// Numbers of inputs.
  std::atomic<uint32_t> asked = 0, taken = 0, answered = 0;
  EngineInput input;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_CHANNEL_H
