#include "fuzz-targets/engines/Decoder.h"

#include "llvm/Support/xxhash.h"

using namespace assay;

Decoder::Decoder(const CaseStream &stream) : stream(stream) {
  for (const Generator *generator : stream.generators())
    tags.push_back(llvm::xxh3_64bits(generator->name));
}

bool Decoder::namesGenerator(const EngineInput &input) const {
  return llvm::is_contained(tags, input.tag());
}

unsigned Decoder::pick(const EngineInput &input) const {
  if (auto named = llvm::find(tags, input.tag()); named != tags.end())
    return named - tags.begin();
  Choices choices(input.tag());
  return stream.pickFrom(choices);
}

EngineInput Decoder::stamped(EngineInput input) const {
  input.setTag(tags[pick(input)]);
  return input;
}

Case Decoder::generate(const EngineInput &input, mlir::MLIRContext &context,
                       uint64_t *digest) const {
  std::span<const uint8_t> bytes = input.bytes().subspan(inputTagBytes);
  Choices choices(llvm::ArrayRef(bytes.data(), bytes.size()));
  unsigned generator = pick(input);
  Case result = stream.generateFrom(choices, generator, context);
  if (digest)
    *digest = core::mixSeeds(generator, choices.digest());
  return result;
}
