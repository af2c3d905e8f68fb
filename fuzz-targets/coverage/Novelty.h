// What was new about one case, as the counters that fuzzing engines read.

#ifndef ASSAY_FUZZ_TARGETS_COVERAGE_NOVELTY_H
#define ASSAY_FUZZ_TARGETS_COVERAGE_NOVELTY_H

#include <array>
#include <cstdint>

namespace assay {

/// A feature is reported once, so none may be lost to a collision. Both engines
/// tell eight ranges of a counter apart, and each feature that falls on a
/// counter takes the next range.
class Novelty {
public:
  static constexpr unsigned numCounters = 1 << 16;

  /// `feature` is a hash. Safe in a signal handler.
  void add(uint64_t feature) {
    constexpr std::array<uint8_t, 8> ranges = {1, 2, 3, 4, 8, 16, 32, 128};
    unsigned counter = 1 + feature % (numCounters - 1);
    counters[counter] = ranges[taken[counter]++ % ranges.size()];
    isEmpty = false;
  }

  bool empty() const { return isEmpty; }

  /// Begins the next case.
  void clear() {
    if (!isEmpty)
      counters = {};
    isEmpty = true;
  }

  /// `map` is an engine's counters, and all zero. The first is always set, for
  /// an engine takes silence for a program without instrumentation.
  void copyTo(uint8_t *map, unsigned size) const {
    if (!isEmpty)
      for (unsigned counter = 0; counter < numCounters; ++counter)
        if (counters[counter] != 0)
          map[counter % size] = counters[counter];
    map[0] = 1;
  }

private:
  bool isEmpty = true;
  std::array<uint8_t, numCounters> counters = {}, taken = {};
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_COVERAGE_NOVELTY_H
