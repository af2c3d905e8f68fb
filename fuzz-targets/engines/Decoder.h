// Turns an engine's input into a case.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_DECODER_H
#define ASSAY_FUZZ_TARGETS_ENGINES_DECODER_H

#include "fuzz-targets/engines/Mutation.h"
#include "fuzz-targets/scheduling/CaseStream.h"

namespace assay {

class Decoder {
public:
  explicit Decoder(const CaseStream &stream);

  /// An index into CaseStream::generators(). A tag that is not the hash of one
  /// of their names draws one.
  unsigned pick(const EngineInput &input) const;

  bool namesGenerator(const EngineInput &input) const;

  /// `input` with the tag of its generator, so that it makes the same program
  /// among any targets that have that generator.
  EngineInput stamped(EngineInput input) const;

  /// Sets `digest` to a hash of all that was chosen.
  Case generate(const EngineInput &input, mlir::MLIRContext &context,
                uint64_t *digest = nullptr) const;

  const CaseStream &stream;

private:
  std::vector<uint32_t> tags;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_DECODER_H
