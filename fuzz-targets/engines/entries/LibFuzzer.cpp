// mlir-assay-libfuzzer: the functions that libFuzzer calls.

#include "fuzz-targets/coverage/Novelty.h"
#include "fuzz-targets/engines/FuzzTarget.h"

using namespace assay;

// libFuzzer passes no context, and finds the counters by their section.
static FuzzTarget *target = nullptr;
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(
    64) static std::array<uint8_t, Novelty::numCounters> counters;

extern "C" int LLVMFuzzerInitialize(int *, char ***words) {
  target = &FuzzTarget::open((*words)[0]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  target->run(EngineInput({data, size}), counters.data(), counters.size());
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  // OSS-Fuzz tries a build with four runs, and takes a finding among them for a
  // broken build. So the first runs repeat the input that libFuzzer starts
  // with.
  constexpr unsigned startUpRuns = 4;
  static unsigned repeats = 0;
  if (repeats < startUpRuns && size > 0 && size <= maxSize) {
    ++repeats;
    return size;
  }
  uint64_t random = seed;
  return mutateBytes({data, size}, {data, maxSize}, random);
}
