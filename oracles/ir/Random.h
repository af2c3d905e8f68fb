// Seeded pseudo-random numbers (SplitMix64), the same on every platform.

#ifndef ASSAY_ORACLES_IR_RANDOM_H
#define ASSAY_ORACLES_IR_RANDOM_H

#include <cstdint>

namespace assay::core {

/// Advances `state` and returns the next number of its stream.
inline uint64_t nextRandom(uint64_t &state) {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// A well-mixed number that depends on both arguments, and on their order.
inline uint64_t mixSeeds(uint64_t first, uint64_t second) {
  uint64_t state = nextRandom(first) ^ second;
  return nextRandom(state);
}

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_RANDOM_H
