#include "generators/Choices.h"

#include "oracles/core/Random.h"

#include <numeric>

using namespace assay;

uint64_t Choices::below(uint64_t count) {
  if (count == 1)
    return 0;
  uint64_t raw = 0;
  if (fromBytes) {
    // Take no more bytes than the range needs, so that a mutation stays local.
    for (uint64_t rest = count - 1; rest != 0 && !bytes.empty(); rest >>= 8)
      raw = raw << 8 | bytes.consume_front();
  } else {
    raw = core::nextRandom(state);
  }
  return count == 0 ? raw : raw % count;
}

size_t Choices::weighted(llvm::ArrayRef<unsigned> weights) {
  uint64_t rest =
      below(std::accumulate(weights.begin(), weights.end(), uint64_t{0}));
  size_t index = 0;
  while (index + 1 < weights.size() && rest >= weights[index])
    rest -= weights[index++];
  return index;
}
