// What an engine's program calls for each input. It needs no header of LLVM,
// and passes no type of the C++ library, of which that program may have
// another.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_FUZZTARGET_H
#define ASSAY_FUZZ_TARGETS_ENGINES_FUZZTARGET_H

#include "fuzz-targets/engines/Mutation.h"

namespace assay {

class FuzzTarget {
public:
  /// If a campaign has started the engine, one that hands the inputs to it.
  /// Otherwise one that runs them itself, as the environment and the name of
  /// the `program` say, and aborts at a finding. Bad settings end the process
  /// with status 2. It is never freed, so that its breakpoints outlive static
  /// destructors.
  static FuzzTarget &open(const char *program);

  virtual ~FuzzTarget() = default;

  /// Sets some of the engine's `counters`, which are all zero. The same input
  /// twice in a row sets the same, so that an engine can calibrate it.
  virtual void run(const EngineInput &input, uint8_t *counters,
                   size_t size) = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_FUZZTARGET_H
