// What a campaign asks of one of its jobs, and what it gets back.

#ifndef ASSAY_FUZZ_TARGETS_ASSIGNMENT_H
#define ASSAY_FUZZ_TARGETS_ASSIGNMENT_H

#include "oracles/IsolatedJudge.h"

#include <array>
#include <chrono>

namespace assay {

using Clock = std::chrono::steady_clock;

inline double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Assignment {
  static constexpr unsigned maxCases = 1024;

  /// The cases first, first + stride, ...; `count` of them.
  uint64_t first = 0, stride = 1;
  unsigned count = 0;
  /// For CaseStream::pick().
  std::vector<unsigned> weights;
  /// The solver sees one case in so many, or none if this is zero.
  unsigned solverEvery = 0;

  uint64_t index(unsigned position) const { return first + position * stride; }
};

inline auto wireFields(Assignment &work) {
  return std::tie(work.first, work.stride, work.count, work.weights,
                  work.solverEvery);
}

/// A string that can lie in shared memory. What does not fit is cut off.
class ShortText {
public:
  ShortText &operator=(llvm::StringRef text) {
    size = std::string_view(text).copy(letters.data(), letters.size());
    return *this;
  }
  llvm::StringRef str() const { return {letters.data(), size}; }

private:
  uint8_t size = 0;
  std::array<char, 191> letters;
};

/// What became of one case.
struct CaseRecord {
  uint64_t index = 0;
  unsigned generator = 0;
  Verdict verdict = Verdict::Inconclusive;
  bool changed = false, usedSolver = false;
  /// The user's tool could not take the program or its passes.
  bool rejected = false;
  /// All that the case has cost, also in a restart or in recognising a repeat.
  float seconds = 0;
  /// The names of its passes, each followed by a comma.
  ShortText passes;
  /// Why it was not judged.
  ShortText reason;
};

/// One failure, traced to a stored finding.
struct Sighting {
  std::string id;
  /// The finding's own. Only a job's first sighting of an ID has these.
  Judgement judgement;
  std::vector<std::string> stack;
  std::string signature;
};

inline auto wireFields(Sighting &sighting) {
  return std::tie(sighting.id, sighting.judgement, sighting.stack,
                  sighting.signature);
}

struct Harvest {
  /// Fewer than were assigned only if the campaign is over.
  std::vector<CaseRecord> records;
  std::vector<Sighting> sightings;
  /// Why the campaign cannot go on, such as a full disk.
  std::string error;
};

inline auto wireFields(Harvest &harvest) {
  return std::tie(harvest.records, harvest.sightings, harvest.error);
}

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ASSIGNMENT_H
