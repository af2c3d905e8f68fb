// libMLIRAssayMutator.so: the custom mutator that afl-fuzz loads.

#include "fuzz-targets/engines/Mutation.h"

using namespace assay;

namespace {
struct Mutator {
  uint64_t random;
  std::array<uint8_t, EngineInput::maxSize> child;
};
} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

void *afl_custom_init(void *, unsigned seed) { return new Mutator{seed}; }

void afl_custom_deinit(void *state) { delete static_cast<Mutator *>(state); }

/// Cases are slow, so each turn is short, and the whole queue gets one soon.
unsigned afl_custom_fuzz_count(void *, const uint8_t *, size_t) { return 16; }

size_t afl_custom_fuzz(void *state, uint8_t *data, size_t size, uint8_t **out,
                       uint8_t *, size_t, size_t maxSize) {
  auto &[random, child] = *static_cast<Mutator *>(state);
  *out = child.data();
  return mutateBytes({data, size},
                     {child.data(), std::min(child.size(), maxSize)}, random);
}
}
// NOLINTEND(readability-identifier-naming)
